// All of an account's Pages sites share one origin, so each name carries this site's folder.
export const SITE = new URL(".", location.href);
export const RETURN_KEY = `firearms:${SITE.pathname}:return`;
export const HOUSE_RULES_KEY = `firearms:${SITE.pathname}:house-rules`;
export const SAVE_KEY = `firearms:${SITE.pathname}:root`;
export const PART_KEYS = `firearms:${SITE.pathname}:part:`;
/** Version 1 saves under this key, in any tab that is still running it. */
export const OLDER_KEY = `firearms:${SITE.pathname}:save`;
