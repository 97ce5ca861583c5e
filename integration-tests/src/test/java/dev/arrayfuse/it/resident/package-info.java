/// Resident tables and best rows, on every back end.
package dev.arrayfuse.it.resident;
