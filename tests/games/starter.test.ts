import "../../games/starter/index.test.ts";
