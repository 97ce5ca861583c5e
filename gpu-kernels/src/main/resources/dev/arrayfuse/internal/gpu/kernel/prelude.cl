// All that differs between OpenCL C and CUDA C, and between the launchers.
typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef int i32;
typedef unsigned int u32;
typedef float f32;

#ifdef __CUDACC__
typedef long long i64;
typedef unsigned long long u64;
#define ENTRY extern "C" __global__ __launch_bounds__(GROUP)
#define FUNCTION static __device__ inline
#define GLOBAL
#define LOCAL
#define CONSTANT const
#define LOCAL_DATA __shared__
#define CONSTANT_DATA static __device__ const
#define RESTRICT __restrict__
#define BARRIER() __syncthreads()
#define LANE ((i32) threadIdx.x)
#define GROUP_ID ((i32) blockIdx.x)
#define GROUPS ((i32) gridDim.x)
#define popcount_i32(a) __popc(a)
#define popcount_i64(a) ((i64) __popcll(a))
#define leading_zeros(a) __clzll(a)
#define bitcast_i32(a) __int_as_float(a)
#define bitcast_f32(a) __float_as_int(a)
#define bitcast_i64(a) __longlong_as_double(a)
#define bitcast_f64(a) __double_as_longlong(a)
// Only these intrinsics are never fused, whatever the compiler's flags.
#define add_f32(a, b) __fadd_rn(a, b)
#define sub_f32(a, b) __fsub_rn(a, b)
#define mul_f32(a, b) __fmul_rn(a, b)
#define sqrt_f32(a) __fsqrt_rn(a)
#define abs_f32(a) fabsf(a)
#define add_f64(a, b) __dadd_rn(a, b)
#define sub_f64(a, b) __dsub_rn(a, b)
#define mul_f64(a, b) __dmul_rn(a, b)
#define sqrt_f64(a) __dsqrt_rn(a)
// The intrinsics turn a division by a power of two into a multiplication with no rounding mode.
FUNCTION float div_f32(float a, float b) { float q; asm("div.rn.f32 %0, %1, %2;" : "=f"(q) : "f"(a), "f"(b)); return q; }
FUNCTION double div_f64(double a, double b) { double q; asm("div.rn.f64 %0, %1, %2;" : "=d"(q) : "d"(a), "d"(b)); return q; }
#else
#pragma OPENCL FP_CONTRACT OFF
#if DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef long i64;
typedef unsigned long u64;
#define ENTRY __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define FUNCTION static inline
#define GLOBAL __global
#define LOCAL __local
#define CONSTANT __constant
#define LOCAL_DATA __local
#define CONSTANT_DATA __constant
#define RESTRICT restrict
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define LANE ((i32) get_local_id(0))
#define GROUP_ID ((i32) get_group_id(0))
#define GROUPS ((i32) get_num_groups(0))
#define popcount_i32(a) popcount((i32) (a))
#define popcount_i64(a) popcount((i64) (a))
#define leading_zeros(a) ((i32) clz((u64) (a)))
#define bitcast_i32(a) as_float((i32) (a))
#define bitcast_f32(a) as_int(a)
#define bitcast_i64(a) as_double((i64) (a))
#define bitcast_f64(a) as_long(a)
#define add_f32(a, b) ((a) + (b))
#define sub_f32(a, b) ((a) - (b))
#define mul_f32(a, b) ((a) * (b))
#define div_f32(a, b) ((a) / (b))
#define sqrt_f32(a) sqrt(a)
#define abs_f32(a) fabs(a)
#define add_f64 add_f32
#define sub_f64 sub_f32
#define mul_f64 mul_f32
#define div_f64 div_f32
#define sqrt_f64 sqrt_f32
#endif

// A CPU's compiler wraps the kernel in loops over the work-items, which is slow for a large one.
// It must not be static: PoCL would lose track of a local array that is folded into it.
#if !defined(__CUDACC__) && (defined(__x86_64__) || defined(__aarch64__))
#define LARGE_FUNCTION __attribute__((noinline))
#else
#define LARGE_FUNCTION FUNCTION
#endif

#if DOUBLES
typedef double f64;
#endif

// A kernel gets its buffers, and then eight integers. Every work-item of it passes the same
// barriers, none of them in a branch or in a loop that is not unrolled: PoCL miscompiles those.
#define NUMBERS i64 a0, i64 a1, i64 a2, i64 a3, i64 a4, i64 a5, i64 a6, i64 a7 RECEIPT
#ifdef RECEIPTS
#define RECEIPT , GLOBAL i64* receipt
#define SIGN_RECEIPT() if (GROUP_ID == 0 && LANE == 0) ++*receipt
#else
#define RECEIPT
#define SIGN_RECEIPT()
#endif

// The heap begins with a table of cells. Each holds a count, or where in the heap a column starts.
// No launch reads a column through `in` that it writes through `out`.
// An input has a buffer of its own, which is the heap again unless the device keeps a copy.
#define MEMORY GLOBAL const i64* RESTRICT table, GLOBAL const u8* RESTRICT in, GLOBAL u8* RESTRICT out INPUTS
#define AT(type, buffer, cell) ((GLOBAL const type*) (buffer + table[cell]))
#define IN(type, cell) AT(type, in, cell)
#define OUT(type, cell) ((GLOBAL type*) (out + table[cell]))
// False for a column that this batch does without.
#define PRESENT(cell) (table[cell] >= 0)
