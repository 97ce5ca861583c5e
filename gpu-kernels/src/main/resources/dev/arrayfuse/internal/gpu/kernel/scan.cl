// Prefix sums. The arguments are a routine and five cells.
#define TILE (GROUP * RUN)

// Blelloch's scan of one value for each work-item. It leaves the sum of the earlier ones in
// tree[lane], and the sum of all in tree[GROUP].
FUNCTION void scan_group(LOCAL u64* tree, i32 lane, u64 value) {
  tree[lane] = value;
#pragma unroll
  for (i32 reach = 1; reach < GROUP; reach <<= 1) {
    BARRIER();
    i32 right = (lane + 1) * 2 * reach - 1;
    if (right < GROUP) tree[right] += tree[right - reach];
  }
  BARRIER();
  if (lane == 0) {
    tree[GROUP] = tree[GROUP - 1];
    tree[GROUP - 1] = 0;
  }
#pragma unroll
  for (i32 reach = GROUP / 2; reach > 0; reach >>= 1) {
    BARRIER();
    i32 right = (lane + 1) * 2 * reach - 1;
    if (right < GROUP) {
      u64 left = tree[right - reach];
      tree[right - reach] = tree[right];
      tree[right] += left;
    }
  }
  BARRIER();
}

// A device-wide exclusive scan gives each work-group a tile of the source. SUM_TILES adds up each
// tile, one group scans those sums in SCAN_SUMS, and SCAN_TILES scans each tile from there. A single
// tile needs only the last. A source that is not its own target is a bitmap, and is scanned by words.
ENTRY void run_scan(GLOBAL u8* heap, NUMBERS) {
  LOCAL_DATA u64 tree[GROUP + 1];
  LOCAL_DATA u32 tile[TILE];
  SIGN_RECEIPT();
  GLOBAL i64* table = (GLOBAL i64*) heap;
  i32 routine = (i32) a0;
  GLOBAL u32* source = (GLOBAL u32*) (heap + table[a1]);
  GLOBAL u32* target = (GLOBAL u32*) (heap + table[a2]);
  i64 count = table[a3];
  GLOBAL u64* sums = (GLOBAL u64*) (heap + table[a4]);
  i32 lane = LANE;
  i32 ofBits = a1 != a2;
  i64 length = ofBits ? (count + 31) >> 5 : count;
  // The last tile is the one that holds the entry for the end.
  i32 lastTile = (i32) (length / TILE);
  i64 first = (i64) GROUP_ID * TILE + lane;

  for (i32 i = 0; i < TILE; i += GROUP) {
    u32 entry = (routine == SUM_TILES || routine == SCAN_TILES) && first + i < length ? source[first + i] : 0;
    tile[lane + i] = ofBits ? popcount_i32(entry) : entry;
  }
  BARRIER();

  // Each work-item takes a run of neighbouring entries: of the tile, or of the tiles' sums.
  i32 from = routine == SCAN_SUMS ? lane * (lastTile / GROUP + 1) : 0;
  i32 to = routine == SCAN_SUMS ? from + lastTile / GROUP + 1 : 0;
  u64 sum = 0;
  for (i32 i = 0; i < RUN; i++) sum += tile[lane * RUN + i];
  for (i32 i = from; i < to && i <= lastTile; i++) sum += sums[i];
  scan_group(tree, lane, sum);

  u64 base = routine == SCAN_TILES && GROUP_ID > 0 ? sums[GROUP_ID] : 0;
  u64 running = base + tree[lane];
  for (i32 i = 0; i < RUN; i++) {
    u32 entry = tile[lane * RUN + i];
    tile[lane * RUN + i] = (u32) running;
    running += entry;
  }
  for (i32 i = from; i < to && i <= lastTile; i++) {
    u64 entry = sums[i];
    sums[i] = running;
    running += entry;
  }
  if (lane == 0 && routine == SUM_TILES) sums[GROUP_ID] = tree[GROUP];
  if (lane == 0 && routine == SCAN_TILES && GROUP_ID == lastTile) table[a5] = base + tree[GROUP];
  BARRIER();

  for (i32 i = 0; i < TILE; i += GROUP) {
    if (routine == SCAN_TILES && first + i <= length) target[first + i] = tile[lane + i];
  }
}
