package examples;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;

/// An Arrow Flight service that scores its embeddings against each request's query vector. The
/// vector is a parameter, so a request compiles nothing. It needs `org.apache.arrow:flight-core`.
public final class FlightExample {
  private static final List<String> SELECT =
      List.of(
          "embedding",
          "aggregate(transform(embedding, (x, i) -> x * :query[i]), 0F, (s, p) -> s + p) AS score");

  private FlightExample() {}

  public static void main(String[] arguments) throws Exception {
    run(System.out, new float[] {1, 0, 0}, new float[] {0.5f, 2, -1});
  }

  /// Starts the service on a free loopback port, and prints its answer to each query.
  public static void run(PrintStream out, float[]... queries) throws Exception {
    Options options = Options.defaults().withParameter("query", "ARRAY<FLOAT>");
    Location loopback = Location.forGrpcInsecure("127.0.0.1", 0);

    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot table = embeddings(allocator, new float[][] {{1, 2, 3}, {4, 0, -2}});
        Projector projector = Projector.compile(table.getSchema(), SELECT, options);
        FlightServer server =
            FlightServer.builder(allocator, loopback, new Scorer(projector, table, allocator))
                .build()
                .start();
        FlightClient client = FlightClient.builder(allocator, server.getLocation()).build()) {
      for (float[] query : queries) {
        ByteBuffer ticket = ByteBuffer.allocate(query.length * Float.BYTES);
        ticket.asFloatBuffer().put(query);
        try (FlightStream answer = client.getStream(new Ticket(ticket.array()))) {
          while (answer.next()) {
            out.print(answer.getRoot().contentToTSVString());
          }
        }
      }
    }
  }

  /// Requests arrive on many threads, which all share the one projector.
  private static final class Scorer extends NoOpFlightProducer {
    private final Projector projector;
    private final VectorSchemaRoot table;
    private final BufferAllocator allocator;

    Scorer(Projector projector, VectorSchemaRoot table, BufferAllocator allocator) {
      this.projector = projector;
      this.table = table;
      this.allocator = allocator;
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
      float[] query = new float[ticket.getBytes().length / Float.BYTES];
      ByteBuffer.wrap(ticket.getBytes()).asFloatBuffer().get(query);
      try (VectorSchemaRoot scores =
          projector.bind(Map.of("query", query)).evaluate(table, allocator)) {
        listener.start(scores);
        listener.putNext();
      } catch (ArrayFuseException e) {
        throw CallStatus.INVALID_ARGUMENT.withDescription(e.getMessage()).toRuntimeException();
      }
      listener.completed();
    }
  }

  private static VectorSchemaRoot embeddings(BufferAllocator allocator, float[][] rows) {
    ListVector embeddings = ListVector.empty("embedding", allocator);
    UnionListWriter writer = embeddings.getWriter();
    for (float[] row : rows) {
      writer.startList();
      for (float value : row) {
        writer.writeFloat4(value);
      }
      writer.endList();
    }
    embeddings.setValueCount(rows.length);
    return VectorSchemaRoot.of(embeddings);
  }
}
