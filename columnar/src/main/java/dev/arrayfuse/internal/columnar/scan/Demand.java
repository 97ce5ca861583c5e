package dev.arrayfuse.internal.columnar.scan;

/// What a query needs of its source, which may leave out the rest.
public interface Demand {
  Demand ALL =
      new Demand() {
        @Override
        public FieldUse use(int column) {
          return FieldUse.WHOLE;
        }

        @Override
        public boolean mayKeepAny(RowSummary rows) {
          return true;
        }
      };

  /// A struct's field that is not used may hold any values of its type.
  FieldUse use(int column);

  /// False only if the query's filter keeps none of those rows.
  boolean mayKeepAny(RowSummary rows);
}
