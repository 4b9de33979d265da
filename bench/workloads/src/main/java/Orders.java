import java.sql.*;
import java.util.Random;

/** An in-memory H2 database of steady size under inserts, updates, deletes and queries. */
public final class Orders implements Runnable {
  private static final int ROWS = 200_000;

  public void run() {
    Random random = new Random(1);
    try (Connection db = DriverManager.getConnection("jdbc:h2:mem:orders")) {
      db.createStatement()
          .execute("create table o(id int primary key, customer int, total int, note varchar)");
      db.createStatement().execute("create index by_customer on o(customer)");
      PreparedStatement insert = db.prepareStatement("insert into o values(?,?,?,?)");
      PreparedStatement update = db.prepareStatement("update o set total = total + 1 where id = ?");
      PreparedStatement delete = db.prepareStatement("delete from o where id = ?");
      PreparedStatement query =
          db.prepareStatement("select id, note from o where customer = ? order by total");
      for (int id = 0; id < ROWS + 100_000; id++) {
        insert.setInt(1, id);
        insert.setInt(2, random.nextInt(ROWS / 4));
        insert.setInt(3, random.nextInt(1000));
        insert.setString(4, Run.words(random, 20));
        insert.execute();
        if (id < ROWS) continue;
        delete.setInt(1, id - ROWS);
        delete.execute();
        update.setInt(1, id - random.nextInt(ROWS));
        update.execute();
        query.setInt(1, random.nextInt(ROWS / 4));
        try (ResultSet rows = query.executeQuery()) {
          while (rows.next()) Run.sink = rows.getString(2);
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
