// The fields of an entry of `stages`. After them come the cell of each flag's bitmap, and then the
// combiner and the cell of each reduction.
enum { STAGE_NUMBER, STAGE_ITEMS, STAGE_OFFSETS, STAGE_OWNERS, STAGE_EXPLODES, STAGE_FLAGS, STAGE_REDUCTIONS, STAGE_CELLS };

// The row that holds an element: the last whose offset is not beyond it.
FUNCTION i32 find_row(GLOBAL const i32* offsets, i32 rows, i32 item) {
  i32 row = 0;
  while (rows > 1) {
    i32 lower = rows >> 1;
    row += offsets[row + lower] <= item ? lower : 0;
    rows -= lower;
  }
  return row;
}

// Turns a word of flags for each item into a bitmap for each flag.
LARGE_FUNCTION void pack_flags(GLOBAL const i64* table, GLOBAL u8* out, CONSTANT i32* stage, LOCAL const u64* flags,
                               i32 lane, i32 group) {
  for (i32 task = lane; task < stage[STAGE_FLAGS] * (GROUP / 32); task += GROUP) {
    i32 flag = task / (GROUP / 32);
    i32 word = task % (GROUP / 32);
    if (PRESENT(stage[STAGE_CELLS + flag])) {
      u32 bits = 0;
      for (i32 step = 0; step < 32; step++) {
        i32 bit = (step + word) & 31;  // Staggered, so that the words fall in different banks.
        bits |= (u32) (flags[word * 32 + bit] >> flag & 1) << bit;
      }
      OUT(u32, stage[STAGE_CELLS + flag])[group * (GROUP / 32) + word] = bits;
    }
  }
}

LARGE_FUNCTION void fold_slots(CONSTANT i32* reductions, i32 count, LOCAL i64* own, i32 reach) {
  for (i32 slot = 0; slot < count; slot++, own += GROUP) {
    own[0] = combine(reductions[2 * slot], own[0], own[reach]);
  }
}

// Runs one stage, with a work-item for each of its rows or elements.
ENTRY void run_stage(GLOBAL u8* heap INPUTS, NUMBERS) {
  LOCAL_DATA u64 flags[GROUP];
  LOCAL_DATA i64 slots[SLOTS * GROUP];
  SIGN_RECEIPT();
  GLOBAL const i64* table = (GLOBAL const i64*) heap;
  GLOBAL const u8* in = heap;
  GLOBAL u8* out = heap;
  CONSTANT i32* stage = stages + a0;
  i32 lane = LANE;
  i32 item = GROUP_ID * GROUP + lane;
  i32 row = item;
  // How many elements of this item's row the group holds before it, and from it on.
  i32 before = 0;
  i32 onward = 0;

  flags[lane] = 0;
  if (item < table[stage[STAGE_ITEMS]]) {
    i32 index = 0;
    if (stage[STAGE_OFFSETS] >= 0) {
      GLOBAL const i32* offsets = IN(i32, stage[STAGE_OFFSETS]);
      if (stage[STAGE_EXPLODES]) {
        row = find_row(offsets, (i32) table[ROWS_CELL], item);
        if (stage[STAGE_OWNERS] >= 0) OUT(i32, stage[STAGE_OWNERS])[item] = row;
      } else {
        row = IN(i32, stage[STAGE_OWNERS])[item];
      }
      index = item - offsets[row];
      before = min_i32(index, lane);
      onward = min_i32(offsets[row + 1] - item, GROUP - lane);
    }
    flags[lane] = evaluate(stage[STAGE_NUMBER], table, in, out INPUT_NAMES, slots + lane, item, row, index);
  }
  BARRIER();

  pack_flags(table, out, stage, flags, lane, GROUP_ID);

#if REDUCES
  // A segmented tree reduction: each step folds the upper half of each row onto the lower half.
  CONSTANT i32* reductions = stage + STAGE_CELLS + stage[STAGE_FLAGS];
#pragma unroll
  for (i32 reach = GROUP / 2; reach > 0; reach >>= 1) {
    if (before < reach && reach < onward) fold_slots(reductions, stage[STAGE_REDUCTIONS], slots + lane, reach);
    BARRIER();
  }
  if (before == 0 && onward > 0) {
    for (i32 slot = 0; slot < stage[STAGE_REDUCTIONS]; slot++) {
      OUT(i64, reductions[2 * slot + 1])[(i64) row + GROUP_ID] = slots[slot * GROUP + lane];
    }
  }
#endif
}
