/** For the whole process, in use or kept for the next page. */
export const MAX_TABS = 8;
