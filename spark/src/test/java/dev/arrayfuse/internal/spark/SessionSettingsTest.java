package dev.arrayfuse.internal.spark;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A job has Spark's answer under each of Spark's settings that an expression reads.
class SessionSettingsTest {
  /// `$z` is 0.0 or -0.0, and `$d` is a date that the two calendars name differently or lack.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          legacy.timeParserPolicy          | LEGACY     | transform(a, x -> string($d))
          legacy.timeParserPolicy          | LEGACY     | transform(a, x -> string(struct($d)))
          legacy.timeParserPolicy          | LEGACY     | transform(a, x -> string(timestamp($d)))
          mapZipWithUsesJavaCollections    | false      | map_zip_with(map(sqrt(-id - 1), 1), map(sqrt(-id - 2), 2), (k, x, y) -> x + y)
          codegen.factoryMode              | NO_CODEGEN | sort_array(transform(a, x -> coalesce($z, 1D)))
          codegen.factoryMode              | NO_CODEGEN | transform(a, x -> string(map(coalesce($z, 1D), 1)))
          optimizer.mapLookupHashThreshold | 1          | transform(a, x -> element_at(map(0D, 1, 1D, 2), $z))
          legacy.allowNegativeScaleOfDecimal | true     | transform(a, x -> try_cast(concat('0e5', x) AS DECIMAL(5,2)))
          decimalOperations.allowPrecisionLoss | false  | transform(a, x -> CAST(x AS DECIMAL(38,18)) / CAST(id + 7 AS DECIMAL(38,18)))
          legacy.allowHashOnMapType        | true       | transform(a, x -> hash(map(id, x)))
          legacy.createEmptyCollectionUsingStringType | true | transform(a, x -> IF(x > 3, array(), array(s)))
          legacy.interval.enabled          | true       | transform(a, x -> string($d - DATE '2020-01-01'))
          legacy.lpadRpadAlwaysReturnString | true      | transform(a, x -> string(lpad(binary(s), x)))
          timestampType                    | TIMESTAMP_NTZ | transform(a, x -> string(to_timestamp(string(2000 + x), 'yyyy')))
          """)
  void givesSparksRows(String key, String value, String select) {
    String output =
        select
            .replace("$z", "(x % 2 * 2 - 1) * 0D")
            .replace("$d", "date_from_unix_date(x - IF(id % 2 = 0, 141437, 800000))");
    // The second output shows that the plugin is still at work.
    var plan =
        Twins.forced()
            .set("spark.sql." + key, value)
            .assertSame("SELECT id, " + output + ", exists(a, x -> x > k) FROM t");
    assertFalse(Twins.ours(plan).isEmpty(), plan::toString);
  }
}
