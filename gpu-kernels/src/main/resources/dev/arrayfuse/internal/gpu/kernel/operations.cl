// The operations of the kernel IR that C has no exact operator for. Signed overflow is undefined in
// C and a division by zero may trap, so integers are computed unsigned and divisors are made safe.
#define MAX_i32 2147483647
#define MAX_i64 ((i64) 0x7fffffffffffffffUL)
#define NONE MAX_i32

#define INTEGER_OPERATIONS(T, U, BITS) \
  FUNCTION T add_##T(T a, T b) { return (T) ((U) a + (U) b); } \
  FUNCTION T sub_##T(T a, T b) { return (T) ((U) a - (U) b); } \
  FUNCTION T mul_##T(T a, T b) { return (T) ((U) a * (U) b); } \
  FUNCTION T neg_##T(T a) { return sub_##T(0, a); } \
  FUNCTION T abs_##T(T a) { return a < 0 ? neg_##T(a) : a; } \
  FUNCTION T min_##T(T a, T b) { return a < b ? a : b; } \
  FUNCTION T max_##T(T a, T b) { return a < b ? b : a; } \
  FUNCTION T divisor_##T(T b) { return (U) b + 1 <= 1 ? 1 : b; } \
  FUNCTION T div_##T(T a, T b) { return mul_##T(a / divisor_##T(b), (U) b + 1 <= 1 ? b : 1); } \
  FUNCTION T rem_##T(T a, T b) { return a % divisor_##T(b); } \
  FUNCTION T shl_##T(T a, T b) { return (T) ((U) a << (b & (BITS - 1))); } \
  FUNCTION T shr_##T(T a, T b) { return a >> (b & (BITS - 1)); } \
  FUNCTION T ushr_##T(T a, T b) { return (T) ((U) a >> (b & (BITS - 1))); }
INTEGER_OPERATIONS(i32, u32, 32)
INTEGER_OPERATIONS(i64, u64, 64)

// Java's cast: it saturates, and NaN gives 0.
#define SATURATING_CAST(T, F) \
  FUNCTION T to_##T##_##F(F a) { \
    F limit = -(F) (-MAX_##T - 1); \
    return a >= limit ? MAX_##T : a <= -limit ? -MAX_##T - 1 : a == a ? (T) a : 0; \
  }

// fmod on the bits of two magnitudes. Built-in ones are not all exact for huge quotients.
LARGE_FUNCTION u64 remainder_bits(u64 a, u64 b, i32 fraction, u64 infinity) {
  u64 one = (u64) 1 << fraction;
  if (b == 0 || a >= infinity || b > infinity) return infinity | one >> 1;
  if (a < b) return a;
  i32 from = max_i32((i32) (a >> fraction), 1);
  i32 to = max_i32((i32) (b >> fraction), 1);
  u64 divisor = b - (to - 1) * one;
  u64 rest = (a - (from - 1) * one) % divisor;
  for (i32 left = from - to; left > 0; left -= 63 - fraction) {
    rest = (rest << min_i32(left, 63 - fraction)) % divisor;
  }
  if (rest == 0) return 0;
  i32 shift = min_i32(leading_zeros(rest) - (63 - fraction), to - 1);
  return (rest << shift) + (to - 1 - shift) * one;
}

#define FLOAT_OPERATIONS(F, T, FRACTION, INFINITE) \
  SATURATING_CAST(i32, F) \
  SATURATING_CAST(i64, F) \
  FUNCTION F rem_##F(F a, F b) { \
    T x = bitcast_##F(a); \
    T rest = (T) remainder_bits(x & MAX_##T, bitcast_##F(b) & MAX_##T, FRACTION, INFINITE); \
    return bitcast_##T(rest | (x & ~MAX_##T)); \
  }
FLOAT_OPERATIONS(f32, i32, 23, 0x7f800000UL)
#if DOUBLES
FLOAT_OPERATIONS(f64, i64, 52, 0x7ff0000000000000UL)
#define abs_f64(a) fabs(a)
#define floor_f64(a) floor(a)
#endif

// A bit of the bitmap that starts at bit `first` of the heap. One that is absent is all ones.
FUNCTION i32 bit_at(GLOBAL const u8* in, i64 first, i32 position) {
  i64 bit = first + position;
  return first < 0 ? 1 : in[bit >> 3] >> (bit & 7) & 1;
}

// How many bits are set before `position`, given how many are set before each word.
FUNCTION i32 rank(GLOBAL const u32* words, GLOBAL const i32* sums, i32 position) {
  u32 below = ((u32) 1 << (position & 31)) - 1;
  return sums[position >> 5] + popcount_i32(words[position >> 5] & below);
}

FUNCTION i64 combine(i32 combiner, i64 a, i64 b) {
  switch (combiner) {
    case COMBINE_SUM: return add_i64(a, b);
    case COMBINE_PRODUCT: return mul_i64(a, b);
    case COMBINE_MIN: return min_i64(a, b);
    case COMBINE_MAX: return max_i64(a, b);
    case COMBINE_AND: return a & b;
    case COMBINE_OR: return a | b;
    case COMBINE_XOR: return a ^ b;
    default: return (u64) a + (u64) b < (u64) a ? -1 : add_i64(a, b);
  }
}

// Finishes a row's reduction. Each work-group that holds some of the row has left one piece, at
// the row's number plus the group's: no two pieces share that sum.
LARGE_FUNCTION i64 reduce_row(i32 combiner, i64 identity, GLOBAL const i64* pieces, GLOBAL const i32* offsets, i32 row) {
  i32 start = offsets[row];
  i32 end = offsets[row + 1];
  i32 last = start < end ? (end - 1) / GROUP : -1;
  i64 result = identity;
  for (i32 group = start / GROUP; group <= last; group++) {
    result = combine(combiner, result, pieces[(i64) row + group]);
  }
  return result;
}

// Whether some prefix of a sum might leave the range that ends at `limit`.
FUNCTION i32 may_overflow(i64 start, i64 magnitudes, i64 limit) {
  return (u64) combine(COMBINE_SATURATING, abs_i64(start), magnitudes) > (u64) limit;
}

FUNCTION i32 leaves_range(i64 sum, i64 addend, i64 limit) {
  return addend > 0 ? sum > limit - addend : sum < -limit - 1 - addend;
}

// The index of a key in a hash table that the host has built. Chains.java has its layout.
FUNCTION i32 find_word(GLOBAL const i64* words, i64 key) {
  u64 hash = (u64) (key ^ words[3]) * 0x9E3779B97F4A7C15UL;
  u64 bucket = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15UL >> words[1];
  i32 link = (i32) (words[4 + bucket / 2] >> 32 * (bucket & 1));
  while (link != 0 && words[link + 1] != key) {
    link = (i32) words[link];
  }
  return (i32) (words[link] >> 32);
}
