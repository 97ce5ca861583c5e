package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One value for the current tile of a loop: uniform, or at an address. That may be scratch memory,
/// which booleans always use, or the input or the output itself.
public final class Register {
  public enum Marker {
    SKIPPED
  }

  private static final int NO_BUFFER = -1;

  public final Lane lane;

  /// True of the tile's integers, though it says nothing unless [#needsRange].
  public final Range range = new Range();

  public boolean needsRange;

  /// Where the next values should be written so that they need no copy to their output, or 0.
  public long destination;

  /// Where the next tile's values will probably be read, or 0.
  public long ahead;

  private final Frame frame;
  private boolean uniform;
  private long bits;
  private long address;
  private int buffer = NO_BUFFER;
  private @Nullable Object[] objects = {};
  private int objectCount;

  public Register(Lane lane, Frame frame) {
    this.lane = lane;
    this.frame = frame;
  }

  public boolean isUniform() {
    return uniform;
  }

  public boolean isUniform(long value) {
    return uniform && bits == value;
  }

  /// As a primitive takes it: the bits if it is uniform, or else the address.
  public long operand() {
    return uniform ? bits : address;
  }

  public long get(int position) {
    return uniform ? bits : Cells.get(lane.storage(), address, position);
  }

  /// The value of a `REF`. Only a constant one is uniform.
  public @Nullable Object object(int position) {
    if (uniform) {
      return bits == Reduction.SKIPPED ? Marker.SKIPPED : null;
    }
    return objects[position];
  }

  /// Returns the array in which to write the tile's `REF`s.
  public @Nullable Object[] allocateObjects() {
    uniform = false;
    objectCount = frame.tile.size;
    if (objects.length < objectCount) {
      objects = new Object[Math.min(Tile.CAPACITY, 2 * objectCount)];
    }
    return objects;
  }

  /// The address of the values, which are written out first if they are uniform. The caller only
  /// reads them.
  public long dense() {
    if (uniform && buffer == NO_BUFFER) {
      buffer = frame.scratch.acquire();
      address = frame.scratch.address(buffer);
      if (lane == Lane.BOOL) {
        Masks.fill(address, frame.tile.size, bits != 0);
      } else {
        frame.primitives.fill(lane, address, bits, frame.tile.size);
      }
    }
    return address;
  }

  /// The address at which an accumulator, which began as uniform or as a copy, is updated in place.
  public long mutable() {
    long values = dense();
    uniform = false;
    return values;
  }

  public void setUniform(long value) {
    uniform = true;
    bits = value;
    range.set(value, value);
  }

  /// Returns the address at which to write the tile's values.
  public long allocate() {
    if (destination != 0) {
      view(destination);
    } else {
      buffer = frame.scratch.acquire();
      view(frame.scratch.address(buffer));
    }
    return address;
  }

  /// Takes its values from memory that outlives the tile, and may be read past its end.
  public void view(long values) {
    uniform = false;
    address = values;
    range.setUnknown(lane);
  }

  /// Takes the values of another register of the same loop, with no copy.
  public void share(Register other) {
    if (other.uniform) {
      setUniform(other.bits);
      return;
    }
    view(other.address);
    if (other.lane == lane) {
      range.set(other.range);
    }
    buffer = other.buffer;
    if (buffer != NO_BUFFER) {
      frame.scratch.retain(buffer);
    }
  }

  /// Says that the values are written, and that nothing is known of them but what a look finds.
  public void settle() {
    if (uniform) {
      return;
    }
    if (lane == Lane.BOOL) {
      boolean first = (Masks.word(address, 0) & 1) != 0;
      if (Masks.isAll(address, frame.tile.size, first)) {
        release();
        setUniform(first ? 1 : 0);
      }
    } else if (needsRange) {
      frame.primitives.measure(range, lane, address, frame.tile.size);
    } else {
      range.setUnknown(lane);
    }
  }

  public void release() {
    if (objectCount > 0) {
      Arrays.fill(objects, 0, objectCount, null);
      objectCount = 0;
    }
    if (buffer != NO_BUFFER) {
      frame.scratch.release(buffer);
      buffer = NO_BUFFER;
    }
  }
}
