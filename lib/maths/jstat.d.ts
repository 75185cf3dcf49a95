declare module "jstat" {
  const jStat: {
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    spearmancoeff(a: readonly number[], b: readonly number[]): number;
  };
  export default jStat;
}
