export const THEME_KEY = "errata-theme";

/** Runs in the head, so that neither the other theme nor an embed's hidden header flashes. */
export const FIRST_PAINT_SCRIPT = `{
  const { dataset } = document.documentElement;
  if (/[?&#]embed=1(&|#|$)/.test(location.search + location.hash)) dataset.embed = "";
  try { if (localStorage["${THEME_KEY}"]) dataset.theme = localStorage["${THEME_KEY}"]; } catch {}
}`;
