package examples;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/// An Arrow Flight service that finds the nearest neighbours of each request's vector. The
/// embeddings are a resident table and the vector is a parameter, so a request copies no table and
/// compiles nothing. It needs `org.apache.arrow:flight-core`.
public final class FlightExample {
  private static final List<String> SELECT =
      List.of("id", "vector_l2_distance(embedding, :query) AS distance");

  private static final float[][] EMBEDDINGS = {{1, 0, 0}, {1, 3, 4}, {0, 3, 4}, {1, 0, 2}};

  private FlightExample() {}

  public static void main(String[] arguments) throws Exception {
    run(System.out, new float[] {1, 0, 0}, new float[] {0, 3, 4});
  }

  /// Starts the service on a free loopback port, and prints its answer to each query.
  public static void run(PrintStream out, float[]... queries) throws Exception {
    Options options =
        Options.defaults().withParameter("query", "ARRAY<FLOAT>").withTop(2, "distance");
    Location loopback = Location.forGrpcInsecure("127.0.0.1", 0);

    try (BufferAllocator allocator = new RootAllocator();
        ResidentTable table = load(allocator);
        Projector projector = Projector.compile(table.schema(), SELECT, options);
        FlightServer server =
            FlightServer.builder(allocator, loopback, new Finder(projector, table, allocator))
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

  /// Requests arrive on many threads, which all share the one projector and the one table.
  private static final class Finder extends NoOpFlightProducer {
    private final Projector projector;
    private final ResidentTable table;
    private final BufferAllocator allocator;

    Finder(Projector projector, ResidentTable table, BufferAllocator allocator) {
      this.projector = projector;
      this.table = table;
      this.allocator = allocator;
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
      float[] query = new float[ticket.getBytes().length / Float.BYTES];
      ByteBuffer.wrap(ticket.getBytes()).asFloatBuffer().get(query);
      try (VectorSchemaRoot nearest =
          projector.bind(Map.of("query", query)).evaluate(table, allocator)) {
        listener.start(nearest);
        listener.putNext();
      } catch (ArrayFuseException e) {
        throw CallStatus.INVALID_ARGUMENT.withDescription(e.getMessage()).toRuntimeException();
      }
      listener.completed();
    }
  }

  /// Any `ArrowReader` will do, such as one of `dev.arrayfuse.io.Input` for a Parquet file.
  private static ResidentTable load(BufferAllocator allocator) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot batch = embeddings(allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, bytes)) {
      writer.writeBatch();
    }
    try (ArrowReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator)) {
      return ResidentTable.load(reader, allocator);
    }
  }

  private static VectorSchemaRoot embeddings(BufferAllocator allocator) {
    IntVector ids = new IntVector("id", allocator);
    ListVector embeddings = ListVector.empty("embedding", allocator);
    UnionListWriter writer = embeddings.getWriter();
    for (int id = 0; id < EMBEDDINGS.length; id++) {
      ids.setSafe(id, id);
      writer.startList();
      for (float value : EMBEDDINGS[id]) {
        writer.writeFloat4(value);
      }
      writer.endList();
    }
    ids.setValueCount(EMBEDDINGS.length);
    embeddings.setValueCount(EMBEDDINGS.length);
    return VectorSchemaRoot.of(ids, embeddings);
  }
}
