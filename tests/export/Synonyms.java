import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Loads FILE with ANALYSER (english or keyword), and prints each mapping in hexadecimal. */
public class Synonyms {
    public static void main(String[] arguments) throws Exception {
        Analyzer analyser =
            arguments[1].equals("english") ? new EnglishAnalyzer() : new KeywordAnalyzer();
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyser) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keepsOriginal) {
                System.out.println(hex(from) + " " + hex(to));
                super.add(from, to, keepsOriginal);
            }
        };
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
        parser.build();
    }

    static String hex(CharsRef words) {
        byte[] text = words.toString().replace('\0', ' ')
            .getBytes(java.nio.charset.StandardCharsets.UTF_8);
        return HexFormat.of().formatHex(text);
    }
}
