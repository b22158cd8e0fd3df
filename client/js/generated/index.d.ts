export { patched } from "./patch.js";
export type Update = import("./client.js").Update;
export type Options = import("./connection.js").Options;
export type Place = import("./connection.js").Place;
export type Message = import("./link.js").Message;
export { ApiError, Backend } from "./backend.js";
export { Client, connect } from "./client.js";
export { RequestError, offline } from "./errors.js";
