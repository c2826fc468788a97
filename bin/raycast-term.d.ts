// Importing `raycast-term/command` runs the command on `process.argv`. It exports nothing.
export {};
