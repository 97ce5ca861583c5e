package dev.arrayfuse.internal.expr.function.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A zone's offset from UTC at any instant, with no search and no allocation for those from 1900 to
/// about 2100. `ZoneRules` needs both.
final class ZoneOffsets {
  private static final long DAY = 86_400;
  private static final long FIRST_SECOND = -2_208_988_800L;

  /// A span has 2^22 seconds, or 49 days, so few have more than one transition.
  private static final int SPAN_BITS = 22;

  private static final int SPANS = 1505;
  private static final long END_SECOND = FIRST_SECOND + ((long) SPANS << SPAN_BITS);

  /// There are about 600 regions.
  private static final Map<ZoneId, ZoneOffsets> REGIONS = new ConcurrentHashMap<>();

  /// The second at which each period of one offset ends. The last never does.
  private final long[] ends;

  private final int[] offsets;

  /// The period in which each span starts.
  private final int[] periods = new int[SPANS];

  private ZoneOffsets(ZoneId zone) {
    ZoneRules rules = zone.getRules();
    List<ZoneOffsetTransition> transitions = new ArrayList<>();
    Instant first = Instant.ofEpochSecond(FIRST_SECOND);
    for (ZoneOffsetTransition next = rules.nextTransition(first);
        next != null && next.toEpochSecond() < END_SECOND;
        next = rules.nextTransition(next.getInstant())) {
      transitions.add(next);
    }
    ends = new long[transitions.size() + 1];
    offsets = new int[ends.length];
    offsets[0] = rules.getOffset(first).getTotalSeconds();
    for (int i = 0; i < transitions.size(); i++) {
      ends[i] = transitions.get(i).toEpochSecond();
      offsets[i + 1] = transitions.get(i).getOffsetAfter().getTotalSeconds();
    }
    ends[transitions.size()] = Long.MAX_VALUE;
    for (int span = 1; span < SPANS; span++) {
      periods[span] = period(periods[span - 1], FIRST_SECOND + ((long) span << SPAN_BITS));
    }
  }

  /// In seconds, at that second since 1970.
  static int of(ZoneId zone, long second) {
    if (zone instanceof ZoneOffset fixed) {
      return fixed.getTotalSeconds();
    }
    ZoneOffsets table = table(zone);
    return table != null && second >= FIRST_SECOND && second < END_SECOND
        ? table.offsets[table.period(second)]
        : zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
  }

  /// Whether the offset is known not to change within a day of that second. No offset is as large
  /// as a day, so a clock shows such a time exactly once.
  static boolean isSteady(ZoneId zone, long second) {
    ZoneOffsets table = zone instanceof ZoneOffset ? null : table(zone);
    return table == null
        || (second - DAY >= FIRST_SECOND
            && second + DAY < END_SECOND
            && second + DAY < table.ends[table.period(second - DAY)]);
  }

  /// Null for a fixed offset: names such as UTC+01:02:03 are too many to keep.
  private static @Nullable ZoneOffsets table(ZoneId zone) {
    ZoneOffsets known = REGIONS.get(zone);
    return known != null || zone.getRules().isFixedOffset()
        ? known
        : REGIONS.computeIfAbsent(zone, ZoneOffsets::new);
  }

  private int period(long second) {
    return period(periods[(int) ((second - FIRST_SECOND) >> SPAN_BITS)], second);
  }

  private int period(int earliest, long second) {
    int period = earliest;
    while (second >= ends[period]) {
      period++;
    }
    return period;
  }
}
