/** Each asset's bytes in base64, by its path. A build replaces this module with one that has the game's. */
export const CONTENTS: Readonly<Record<string, string>> = {};
