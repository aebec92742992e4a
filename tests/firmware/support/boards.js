import { projectText } from "../../support/paths.js";

const table = JSON.parse(projectText("firmware/boards/boards.json"));

/** The rows of the table of boards, each with its name. */
export const boards = Object.entries(table).map(([name, board]) => ({ name, ...board }));
export const boardNames = Object.keys(table);
