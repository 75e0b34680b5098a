import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.util.CharsRef;

/**
 * Answers each line "COMMAND ANALYSER ARGUMENT" with one line of texts. The argument and the texts
 * are in hexadecimal, and ANALYSER is a name such as "fr.French".
 */
public class Synonyms {
    public static void main(String[] arguments) throws Exception {
        Map<String, Analyzer> analysers = new HashMap<>();
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            String[] request = in.nextLine().split(" ", -1);
            if (!analysers.containsKey(request[1])) {
                Class<?> type = Class.forName("org.apache.lucene.analysis." + request[1] + "Analyzer");
                analysers.put(request[1], (Analyzer) type.getConstructor().newInstance());
            }
            Analyzer analyser = analysers.get(request[1]);
            String argument = new String(HexFormat.of().parseHex(request[2]), UTF_8);
            try {
                answer("done", switch (request[0]) {
                    case "load" -> mappings(analyser, Path.of(argument));
                    case "analyse" -> words(analyser, argument);
                    default -> stopWords(analyser);
                });
            } catch (java.text.ParseException error) {
                answer("failed", List.of(error.getMessage() + ": " + error.getCause()));
            }
        }
    }

    /** Each mapping of a synonym file, as two texts: from and to. */
    static List<String> mappings(Analyzer analyser, Path file) throws Exception {
        List<String> found = new ArrayList<>();
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyser) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keepsOriginal) {
                found.add(from.toString().replace('\0', ' '));
                found.add(to.toString().replace('\0', ' '));
                super.add(from, to, keepsOriginal);
            }
        };
        parser.parse(Files.newBufferedReader(file));
        parser.build();
        return found;
    }

    static List<String> words(Analyzer analyser, String text) throws Exception {
        List<String> found = new ArrayList<>();
        try (TokenStream stream = analyser.tokenStream("", text)) {
            CharTermAttribute word = stream.addAttribute(CharTermAttribute.class);
            for (stream.reset(); stream.incrementToken(); ) found.add(word.toString());
            stream.end();
        }
        return found;
    }

    static List<String> stopWords(Analyzer analyser) throws Exception {
        Object listed = analyser instanceof StopwordAnalyzerBase stock
            ? stock.getStopwordSet()
            : analyser.getClass().getMethod("getDefaultStopSet").invoke(null);
        return ((CharArraySet) listed).stream().map(word -> new String((char[]) word)).toList();
    }

    static void answer(String outcome, List<String> texts) {
        StringJoiner line = new StringJoiner(" ").add(outcome);
        for (String text : texts) line.add(HexFormat.of().formatHex(text.getBytes(UTF_8)));
        System.out.println(line);
    }
}
