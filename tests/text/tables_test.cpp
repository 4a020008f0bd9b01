// Queries, weights and lists: the inputs that name the vertices of a graph.
#include <string>

#include "text/reading.hpp"

namespace sluice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(QueryText, JoinsLinesAndKeepsFirstSeenOrder) {
  EXPECT_EQ(queries_in("z\tc\nb\nq\ta\nz\ta\nz\tc\nb\t1\n"), "z=a|c b=1|b q=a");
}

TEST(QueryText, EverySpellingGivesTheSameQueries) {
  for (const char* bytes : {
           "q a\nr größe\n",
           "q, a\r\nr, größe",
           "query;vertex\nq;a\n;\nr;größe\n",
           "Seeds\nVertex,Query\na,q\ngröße,r\n",
           ",query,seed\n0,q,a\n1,r,größe\n",
           "query,vertex,why\nq,a,because\nr,größe\n",
       }) {
    EXPECT_EQ(queries_in(bytes), "q=a r=größe") << bytes;
  }
}

TEST(QueryText, TheGraphTellsANameFromTwoFields) {
  EXPECT_EQ(queries_in("f(int, char*)\na\n"), "f(int, char*)=f(int, char*) a=a");
  EXPECT_EQ(queries_in("vertex\nx y\n"), "x y=x y");
  EXPECT_EQ(queries_in("x y\nq a\n"), "x=y q=a");
  EXPECT_THAT(queries_in("a\nx y\n"), refused_at(2, {"two ways", "--separator"}));
  EXPECT_EQ(queries_in("x y\n", split_at('\t')), "x y=x y");
  EXPECT_EQ(queries_in("x y\n", split_at(' ')), "x=y");
}

TEST(QueryText, Errors) {
  EXPECT_THAT(queries_in("# none\nquery\tvertex\n"), HasSubstr("has no queries"));
  EXPECT_THAT(queries_in("q a\nq nope\nq a b c\n"), refused_at(2, {"no vertex \"nope\""}));
  EXPECT_THAT(queries_in("q\ta\tb\n"), refused_at(1, {"3 fields"}));
  EXPECT_THAT(queries_in("vertex,query\na,1\n,2\n"), refused_at(3, {"vertex is missing"}));
  EXPECT_THAT(queries_in("\"#q\",a\n"), refused_at(1, {"starts with #"}));
}

TEST(WeightText, EverySpellingGivesTheSameWeights) {
  EXPECT_EQ(weights_in("a 1.5 2\nb -3 4e0\n"), "w1|w2 a=1.5|2 b=-3|4");
  for (const char* bytes : {
           "vertex\trisk\tcost\na\t1.5\t2\nb\t-3\t4\n",
           "function risk cost\na +1.5 2.\nb -3 .4E+1\n",
           "Vertex weights\nvertex risk cost\na 1.5 2\nb -3 4\n",
           "Weights for main;;\n;;\nfunction;risk;cost\na;\"1.5\";2\nb;-3;4\n",
           "risk,vertex,cost\n1.5,a,2\n-3,b,4\n",
           ",risk,cost\na,1.5,2\nb,-3,4\n",
           ",vertex,risk,cost\n0,a,1.5,2\n1,b,-3,4\n",
       }) {
    EXPECT_EQ(weights_in(bytes), "risk|cost a=1.5|2 b=-3|4") << bytes;
  }
  EXPECT_EQ(weights_in("vertex,2024\na,1\n"), "2024 a=1");
  EXPECT_EQ(weights_in("id,2024\na,1\n", header(true)), "2024 a=1");
}

TEST(WeightText, RoundsCorrectly) {
  // Halfway between two doubles, then just above; the same at the smallest subnormal.
  EXPECT_EQ(weights_in("a 9007199254740993 9007199254740993.0000000000000000001\n"),
            "w1|w2 a=9007199254740992|9007199254740994");
  EXPECT_EQ(weights_in("a 2.4703282292062327e-324 2.4703282292062328e-324 -1e-99999 1e-310\n"),
            "w1|w2|w3|w4 a=0|5e-324|-0|1e-310");
  EXPECT_EQ(weights_in("a 1.7976931348623158e308\n"), "w1 a=1.7976931348623157e+308");
}

TEST(WeightText, RefusesWhatIsNotAFiniteNumber) {
  for (const std::string weight : {"nan", "-inf", "1.7976931348623159e308", "-1e999"}) {
    EXPECT_THAT(weights_in("a\t" + weight), refused_at(1, {weight, "not a finite number"}));
  }
  for (const std::string weight : {"0x10", "+-1", "++1", "5%", "1e", "1 000", "N/A"}) {
    EXPECT_THAT(weights_in("a\t" + weight), refused_at(1, {weight, "not a number"}));
  }
  EXPECT_THAT(weights_in("a,1,2\nb,,2\n"), refused_at(2, {"a weight is missing"}));
  EXPECT_THAT(weights_in("a 1 2\nb 1\n"), refused_at(2, {"1 here", "2 on line 1"}));
}

TEST(WeightText, NamesADecimalComma) {
  for (const char* bytes : {"a\t1\nb\t1,5\n", "a 1,5", "a;1,5", "a;1.234,5", "a,\"1,5\"",
                            "a,1\nb,1,5\n", "vertex,risk\na,1,5\n", "vertex;risk\na;1,5\n"}) {
    EXPECT_THAT(weights_in(bytes), HasSubstr("decimal comma")) << bytes;
  }
}

TEST(WeightText, NamesBothLinesOfAVertexWeightedTwice) {
  EXPECT_THAT(weights_in("sink 1\n1 2\n\nsink 1\n1 3\nnope 1\nb x\n"),
              refused_at(4, {"\"sink\" is weighted twice", "line 1"}));
  EXPECT_THAT(weights_in("a 1\nnope 1\na 1\n"), refused_at(2, {"no vertex"}));
}

TEST(WeightText, RefusesUnclearColumns) {
  EXPECT_THAT(weights_in("vertex,risk,risk\na,1,2\n"), refused_at(1, {"two channels"}));
  EXPECT_THAT(weights_in("vertex,,risk\na,1,2\n"), refused_at(1, {"has no name"}));
  EXPECT_THAT(weights_in(",id,risk\n1,2,0.5\n"), refused_at(1, {"first two columns"}));
  EXPECT_THAT(weights_in("nope 1\n"), refused_at(1, {"no vertex \"nope\""}));
  EXPECT_THAT(weights_in(""), HasSubstr("has no weights"));
}

TEST(WeightText, BadRowsDoNotPassForATitleAndHeader) {
  EXPECT_THAT(weights_in("nope,1\nx y,2\n"), refused_at(1, {"no vertex \"nope\""}));
  EXPECT_THAT(weights_in("nope,1\nx z,2\nzz,3\n"), refused_at(1, {"no vertex \"nope\""}));
  EXPECT_THAT(weights_in("vertex;risk\na;1,5\nx y;2,5\nb;3,5\n"), refused_at(2, {"decimal comma"}));
}

TEST(WeightText, LimitsChannels) {
  std::string row = "a";
  for (int channel = 0; channel < 1024; ++channel) row += "\t1";
  EXPECT_THAT(weights_in(row), HasSubstr("|w1024 a=1|"));
  EXPECT_THAT(weights_in(row + "\t1"), refused_at(1, {"limit of 1024"}));
}

TEST(ListText, TheWholeLineIsTheName) {
  for (const char* bytes : {
           "x y\nf(int, char*)\n",
           "Our sinks\r\nVertex\r\n x y \r\n\"\"\r\n\"f(int, char*)\"",
           "vertex,\nx y,\n\"f(int, char*)\",\n",
           "why\tsink\nlog\tx y\n\tf(int, char*)\n",
           ",vertex\n0,x y\n1,\"f(int, char*)\"\n",
       }) {
    EXPECT_EQ(vertices_in(bytes), "f(int, char*)|x y") << bytes;
    EXPECT_EQ(vertices_in(bytes, split_at(' ')), "f(int, char*)|x y") << bytes;
  }
  EXPECT_THAT(vertices_in("a\tb\n"), refused_at(1, {"no vertex \"a\\tb\""}));
  EXPECT_EQ(vertices_in("# none\n"), "");
}

TEST(ListText, AVertexIsNeverTakenForAHeaderUnasked) {
  EXPECT_EQ(vertices_in("sink\na\n"), "a|sink");
  EXPECT_THAT(last_notes(), ElementsAre(HasSubstr("not a header")));
  EXPECT_EQ(vertices_in("sink\na\n", header(true)), "a");
  EXPECT_EQ(vertices_in("barrier\na\n"), "a");
  EXPECT_THAT(vertices_in("barrier\na\n", header(false)), refused_at(1, {"no vertex"}));
}

TEST(ListText, SuggestsTheNearestNames) {
  EXPECT_THAT(vertices_in("a\nprase_line\nsnik\n"),
              refused_at(2, {"did you mean \"parse_line\"?"}));
  EXPECT_THAT(vertices_in("parse_linez\n"),
              refused_at(1, {"did you mean \"parse_line\" or \"parse_lines\"?"}));
  EXPECT_THAT(vertices_in("X Y\n"), refused_at(1, {"did you mean \"x y\"?"}));
  EXPECT_THAT(vertices_in("unrelated\n"), Not(HasSubstr("did you mean")));
}

}  // namespace
}  // namespace sluice::test
