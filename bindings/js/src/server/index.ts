/**
 * Gets a page into `trowel serve`, and keeps it connected.
 * @module trowel/server
 */

export { type ConnectionOptions, keepConnected } from "./connection.ts";
export { type Admission, type ServerError, type SignInOptions, signIn } from "./sign-in.ts";
