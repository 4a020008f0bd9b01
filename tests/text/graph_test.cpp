#include <string>

#include "text/reading.hpp"

namespace sluice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(GraphText, EveryLabelInAnyCase) {
  EXPECT_EQ(graph_in("a\tb\nb\tc\tA\nc\td\tFlow\nd\te\tcall_i\t7\nd\te\tCALL\t007\n"
                     "e\tf\tret_i\t7\nf\tg\tret\ts\ng\th\tReturn\ts\nh\ta\tjump\nz\tz\tSRC\n"),
            "a>b b>c c>d d>e:call:007 d>e:call:7 e>f:ret:7 f>g:ret:s g>h:ret:s h>a:jump z:src");
}

TEST(GraphText, EverySpellingGivesOneGraph) {
  for (const char* bytes : {
           "a\tb\nb\té\tcall\t1\n",
           "a b\nb é call 1",
           "  a    b \t\n\tb é  call 1\n",
           "a,b\nb,é,call,1\n",
           "a, b\nb , é , call , 1\n",
           "a;b;;\n;;;\nb;é;call;1\n",
           "\uFEFFa,b,,\r\n\r\n,,,\r\n\uFEFFb,é,call,1\r\n",
           "# one\ttwo, \xE9\n\n a \tb\xC2\xA0\n  # three\nb\té\tcall\t1\t\t\n\n",
           "\"a\",\"b\",\"\",\"\"\n\"b\", \"é\" ,\"call\",1\n",
           "\"a\" \"b\"\n\"b\" \"é\" \"call\" 1\n",
           "from\tto\na\tb\nb\té\tcall\t1\n",
           "Source,Target,Kind,Call Site\na,b,flow,\nb,é,call,1\n",
           "from, to, what, where\na, b\nb, é, call, 1\n",
           "caller,callee,label,site\na,b\nb,é,call,1\n",
           ",from,to,label,site\n0,a,b,flow,\n1,b,é,call,1\n",
           "\tfrom\tto\tlabel\tsite\n0\ta\tb\tflow\t\n1\tb\té\tcall\t1\n",
           "site;label;to;from;note\n;flow;b;a;first\n1;call;é;b\n",
           "Edges of main,,,\n,,,\nfrom,to,label,site\na,b,,\nb,é,call,1\n",
           "Edges, v2\nfrom\tto\tlabel\tsite\na\tb\nb\té\tcall\t1\n",
           "The edges of main\n\nfrom to label site\na b\nb é call 1\n",
           "sep=;\nfrom;to;label;site\na;b\nb;é;call;1\n",
       }) {
    EXPECT_EQ(graph_in(bytes), "a>b b>é:call:1") << bytes;
  }
}

TEST(GraphText, NamesKeepTheirSeparatorsAndQuotes) {
  EXPECT_EQ(graph_in("f(int, char*)\tx; y\n"), "f(int, char*)>x; y");
  EXPECT_EQ(graph_in("\"f(int, char*)\",\"say \"\"hi\"\"\"\n"), "f(int, char*)>say \"hi\"");
  EXPECT_EQ(graph_in("f(int, char*);g\n"), "f(int, char*)>g");
  EXPECT_EQ(graph_in("f(int,char*) p->q\n"), "f(int,char*)>p->q");
  EXPECT_EQ(graph_in("\"a\tb\",\" c \"\n"), "a\tb> c ");
  EXPECT_EQ(graph_in("5\"\ta#\x01\n"), "5\">a#\x01");
}

TEST(GraphText, NeverSplitsANameSilently) {
  EXPECT_THAT(graph_in("f(int, char*) g\n"), refused_at(1, {"brackets", "--separator"}));
  EXPECT_THAT(graph_in("a,b\nmap<int, int>\n"), refused_at(2, {"brackets", "--separator"}));
  EXPECT_THAT(graph_in("a b,c\n"), refused_at(1, {"two ways", "--separator"}));
  EXPECT_THAT(graph_in("a,b;c\n"), refused_at(1, {"two ways", "--separator"}));
  EXPECT_EQ(graph_in("a b,c\n", split_at(',')), "a b>c");
  EXPECT_EQ(graph_in("a b,c\nd\te\n", split_at(' ')), "a>b,c d>e");
  EXPECT_EQ(graph_in("operator<,operator>\n", split_at(',')), "operator<>operator>");
  EXPECT_THAT(graph_in("a|b\n", split_at('|')), HasSubstr("cannot be a separator"));
}

TEST(GraphText, RefusesALaterLineInAnotherDialect) {
  const auto after_sample = [](const std::string& usual, const std::string& last) {
    std::string bytes;
    for (int row = 0; row < 1000; ++row) bytes += usual;
    return graph_in(bytes + last);
  };
  EXPECT_THAT(after_sample("a b\n", "c d\te\n"), refused_at(1001, {"has a tab", "--separator"}));
  EXPECT_THAT(after_sample("a b\n", "c, d\n"), refused_at(1001, {"comma", "--separator"}));
  EXPECT_THAT(after_sample("a,b\n", "c;d\n"), refused_at(1001, {"1 field", "--separator"}));
  EXPECT_THAT(graph_in("a\tb\nc d\n"), refused_at(2, {"1 field", "--separator"}));
}

TEST(GraphText, ReportsWhatItSkips) {
  EXPECT_EQ(graph_in("# note\nTitle\nfrom,to,label,site,why\na,b\n"), "a>b");
  EXPECT_THAT(last_notes(), ElementsAre("input:2: skipped the title \"Title\"",
                                        "input:3: skipped the header \"from,to,label,site,why\"",
                                        "input:3: ignored the column \"why\""));
}

TEST(GraphText, EdgesBetweenHeaderWordsStayEdges) {
  EXPECT_EQ(graph_in("source sink\n"), "source>sink");
  EXPECT_EQ(graph_in("src dst a\n"), "src>dst");
  EXPECT_EQ(graph_in("a\tb\nsrc\tdst\n"), "a>b src>dst");
  EXPECT_EQ(graph_in("from to\n", header(false)), "from>to");
  EXPECT_EQ(graph_in("u v\na b\n", header(true)), "a>b");
  EXPECT_EQ(graph_in("src dst\ndst b\n", header(true)), "dst>b");
}

TEST(GraphText, RefusesAHeaderThatMayMislead) {
  EXPECT_THAT(graph_in("src dst\ndst b\n"), refused_at(1, {"line 2", "--header"}));
  EXPECT_THAT(graph_in("My graph\nfrom to\na b\n"), refused_at(2, {"line 1", "--header no"}));
  EXPECT_THAT(graph_in("from,to\na,b\nfrom,to\nc,d\n"), refused_at(3, {"repeated"}));
  EXPECT_THAT(graph_in("what,from,to\ncall,a,b\n"), refused_at(1, {"\"what\""}));
  EXPECT_THAT(graph_in("from,source,to\na,b,c\n"), refused_at(1, {"the same column"}));
  EXPECT_THAT(graph_in("to,from\na,b,jump\n"), refused_at(2, {"the header has 2"}));
  EXPECT_THAT(graph_in("u,v,what\na,b,jump\n"), refused_at(1, {"--header yes"}));
}

TEST(GraphText, NamesTheFirstBadLine) {
  EXPECT_THAT(graph_in("a b\n\nb c cal 1\nc\nd e f\n"), refused_at(3, {"unknown label \"cal\""}));
  EXPECT_THAT(graph_in("a b\nb c ret\n"), refused_at(2, {"no site"}));
  EXPECT_THAT(graph_in("a b\nb c src\n"), refused_at(2, {"src marks one vertex"}));
  EXPECT_THAT(graph_in("a b\nb #c\n"), refused_at(2, {"starts with #"}));
  EXPECT_THAT(graph_in("a b\nb c # why\n"), refused_at(2, {"starts with #"}));
  EXPECT_THAT(graph_in("a,b\n,c\n"), refused_at(2, {"first vertex is missing"}));
  EXPECT_THAT(graph_in("a,b\nb,c,,1\n"), refused_at(2, {"label is missing"}));
  EXPECT_THAT(graph_in("a,b\nb,c,call,1,2\n"), refused_at(2, {"5 fields"}));
  EXPECT_THAT(graph_in("a,b\nb,\"c\nd\"\n"), refused_at(2, {"not closed"}));
  EXPECT_THAT(graph_in("a\tb\n\"b\"c\td\n"), refused_at(2, {"after a closing quote"}));
}

TEST(GraphText, QuotesUserTextEscapedAndShort) {
  EXPECT_THAT(graph_in("a\tb\t\x1b[2J\n"), refused_at(1, {"\"\\x1b[2J\""}));
  EXPECT_LT(graph_in("a\tb\t" + std::string(5000, 'x')).size(), 400U);
}

TEST(GraphText, NeedsAVertex) {
  for (const char* bytes : {"", "\n# nothing\n", "from,to\n", ",,\n"}) {
    EXPECT_THAT(graph_in(bytes), HasSubstr("has no edges")) << bytes;
  }
}

}  // namespace
}  // namespace sluice::test
