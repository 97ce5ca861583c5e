// Copies the words that follow a request into the heap. The arguments say where to, and how many.
KERNEL(run_loader) {
  SIGN_RECEIPT();
  i32 item = GROUP_ID * GROUP + LANE;
  if (item < ARGUMENT(1)) {
    ((GLOBAL u64*) HEAP)[(i64) ARGUMENT(0) + item] = ((GLOBAL const u64*) (request + TORNADO_ORIGIN))[item];
  }
}
