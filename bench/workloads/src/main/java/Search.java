import java.io.*;
import java.util.*;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Lucene indexing into heap memory with merges, and prefix searches after each refresh. */
public final class Search implements Runnable {
  public void run() {
    Random random = new Random(3);
    String[] texts = new String[20_000];
    for (int i = 0; i < texts.length; i++) texts[i] = Run.words(random, 40);
    IndexWriterConfig config =
        new IndexWriterConfig(new StandardAnalyzer()).setMergeScheduler(new SerialMergeScheduler());
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (int id = 0; id < 92_000; id++) {
        Document document = new Document();
        String key = Integer.toString(id % 60_000);
        document.add(new StringField("id", key, Field.Store.YES));
        document.add(new TextField("body", texts[random.nextInt(texts.length)], Field.Store.YES));
        writer.updateDocument(new Term("id", key), document);
        if (id % 4_000 != 0) continue;
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
          IndexSearcher searcher = new IndexSearcher(reader);
          for (int q = 0; q < 400; q++) {
            Query query =
                new PrefixQuery(
                    new Term("body", "w" + Integer.toString(36 + random.nextInt(1200), 36)));
            for (ScoreDoc hit : searcher.search(query, 10).scoreDocs)
              Run.sink = searcher.doc(hit.doc);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
