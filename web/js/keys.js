// All of an account's Pages sites share one origin, so each name carries this site's folder.
export const SITE = new URL(".", location.href);
export const RETURN_KEY = `firearms:${SITE.pathname}:return`;
export const SAVE_KEY = `firearms:${SITE.pathname}:save`;
