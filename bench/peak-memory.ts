/** For `node --import`: the process prints its peak resident size, in KiB, as its last line. */
export const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
