// The work that is the same for every plan, and in which no work-item waits for another.
#define COLUMN(type, start) ((GLOBAL type*) (heap + (start)))

// Eight bytes of 0 or 1 become one byte of a bitmap.
FUNCTION void pack(GLOBAL const u64* bytes, GLOBAL u8* bits, i64 count, i64 item) {
  i64 left = count - 8 * item;
  if (left > 0) {
    u64 mask = 0x0101010101010101UL >> (left < 8 ? 64 - 8 * left : 0);
    bits[item] = (u8) ((bytes[item] & mask) * 0x0102040810204080UL >> 56);
  }
}

// Four dependent operations a round, for measuring the device.
FUNCTION void spin(GLOBAL u32* results, i64 rounds, i64 item) {
  u32 x = (u32) item;
  for (i32 round = 0; round < rounds; round++) x = (x ^ x >> 7) * 40503 + round;
  results[item] = x;
}

// A bitmap that does not exist starts at ALL_SET or NONE_SET.
FUNCTION i32 bit_of(GLOBAL u8* heap, i64 start, i32 row) {
  return start < 0 ? start == ALL_SET : heap[start + (row >> 3)] >> (row & 7) & 1;
}

// Every NaN is the greatest value, and the two zeros are one.
FUNCTION i64 float_word(i64 bits, i64 magnitude, i64 infinity) {
  return magnitude > infinity ? infinity + 1 : bits < 0 ? -magnitude : magnitude;
}

// An integer that is ordered as the value is.
FUNCTION i64 word_of(GLOBAL u8* heap, i64 start, i64 kind, i32 row) {
  if (kind == KIND_BIT) return bit_of(heap, start, row);
  if (kind == KIND_I8) return COLUMN(i8, start)[row];
  if (kind == KIND_I16) return COLUMN(i16, start)[row];
  i64 bits = kind == KIND_I32 || kind == KIND_F32 ? COLUMN(i32, start)[row] : COLUMN(i64, start)[row];
  if (kind == KIND_F32) return float_word(bits, bits & 0x7FFFFFFF, 0x7F800000);
  if (kind == KIND_F64) return float_word(bits, bits & 0x7FFFFFFFFFFFFFFFL, 0x7FF0000000000000L);
  return kind == KIND_UNSIGNED ? (i64) ((u64) bits ^ 0x8000000000000000UL) : bits;
}

// The cells that say which rows are wanted. BAR is a row that all of them precede or are, or -1.
enum { KEPT, FAILED, BAR, KEY_COUNT, KEYS };
// Those of each key.
enum { KEY_VALIDITY, KEY_VALUES, KEY_KIND, KEY_DESCENDS, KEY_NULLS_FIRST, KEY_CELLS };

// Of two rows that tie, the earlier comes first.
FUNCTION i32 precedes(GLOBAL u8* heap, GLOBAL i64* wanted, i32 row, i32 other) {
  GLOBAL i64* key = wanted + KEYS;
  for (i32 i = 0; i < wanted[KEY_COUNT]; i++, key += KEY_CELLS) {
    i32 valid = bit_of(heap, key[KEY_VALIDITY], row);
    if (valid != bit_of(heap, key[KEY_VALIDITY], other)) return valid != key[KEY_NULLS_FIRST];
    if (valid) {
      i64 left = word_of(heap, key[KEY_VALUES], key[KEY_KIND], row);
      i64 right = word_of(heap, key[KEY_VALUES], key[KEY_KIND], other);
      if (left != right) return (left < right) != key[KEY_DESCENDS];
    }
  }
  return row < other;
}

// The best of every `step`th row of a list or, if that is -1, of the rows that compete. -1 is none.
FUNCTION i32 best_of(GLOBAL u8* heap, GLOBAL i64* wanted, i64 list, i64 first, i64 count, i64 step) {
  i32 best = -1;
  for (i64 i = first; i < count; i += step) {
    i32 row = (i32) i;
    if (list >= 0) row = COLUMN(i32, list)[i];
    else if (!bit_of(heap, wanted[KEPT], row) || bit_of(heap, wanted[FAILED], row)) row = -1;
    if (row >= 0 && (best < 0 || precedes(heap, wanted, row, best))) best = row;
  }
  return best;
}

// The row of a list that is the last of its best `limit` becomes the bar.
FUNCTION void set_bar(GLOBAL u8* heap, GLOBAL i64* wanted, GLOBAL i32* list, i64 count, i64 limit, i32 row) {
  i64 place = 0;
  for (i64 i = 0; i < count && row >= 0 && place < limit; i++) {
    place += list[i] >= 0 && precedes(heap, wanted, list[i], row);
  }
  if (row >= 0 && place == limit - 1) wanted[BAR] = row;
}

FUNCTION i32 is_wanted(GLOBAL u8* heap, GLOBAL i64* wanted, i32 row) {
  i32 bar = (i32) wanted[BAR];
  return bit_of(heap, wanted[FAILED], row)
      || (bit_of(heap, wanted[KEPT], row) && (bar < 0 || !precedes(heap, wanted, bar, row)));
}

// A bit takes a byte.
FUNCTION void gather(GLOBAL u8* heap, i64 source, i64 target, i64 bits, i32 row, i64 item) {
  if (bits == 1) COLUMN(u8, target)[item] = (u8) bit_of(heap, source, row);
  if (bits == 8) COLUMN(u8, target)[item] = COLUMN(u8, source)[row];
  if (bits == 16) COLUMN(i16, target)[item] = COLUMN(i16, source)[row];
  if (bits == 32) COLUMN(i32, target)[item] = COLUMN(i32, source)[row];
  if (bits == 64) COLUMN(i64, target)[item] = COLUMN(i64, source)[row];
}

// The first two integers are the chore and its number of work-items. `Chore` tells the others.
ENTRY void run_chore(GLOBAL u8* heap, GLOBAL u8* other, NUMBERS) {
  SIGN_RECEIPT();
  GLOBAL i64* table = (GLOBAL i64*) heap;
  i64 item = (i64) GROUP_ID * GROUP + LANE;
  if (item < a1) {
    if (a0 == PACK) pack(COLUMN(u64, table[a2]), COLUMN(u8, table[a3]), table[a4], item);
    if (a0 == SPIN) spin(COLUMN(u32, 0), a2, item);
    if (a0 == COPY) COLUMN(i64, a2)[item] = ((GLOBAL i64*) other)[item];
    if (a0 == BEST_OF) COLUMN(i32, a5)[item] = best_of(heap, table + a2, a3, item, a4, a1);
    if (a0 == SET_BAR) set_bar(heap, table + a2, COLUMN(i32, a3), a1, a4, COLUMN(i32, a3)[item]);
    if (a0 == MARK) COLUMN(i32, a3)[item] = is_wanted(heap, table + a2, (i32) item);
    if (a0 == LIST) {
      GLOBAL i32* ranks = COLUMN(i32, a2) + item;
      if (ranks[0] != ranks[1]) COLUMN(i32, a3)[ranks[0]] = (i32) item;
    }
    if (a0 == GATHER) gather(heap, a3, a4, a5, COLUMN(i32, a2)[item], item);
  }
}
