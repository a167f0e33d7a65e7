/** Removes every Kitty image from the screen and frees its data. */
export const DELETE_KITTY_IMAGES = "\x1b_Ga=d,d=A,q=2\x1b\\";
