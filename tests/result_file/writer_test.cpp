#include <csignal>
#include <cstdlib>

#include <sys/resource.h>

#include "result_file/sample.hpp"
#include "sluice/output_files.hpp"

namespace sluice::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

/// Starts with a result in place, and checks at the end that it is still whole and alone.
class EarlierResult : public ResultFile {
 protected:
  void SetUp() override {
    write(sample_result(3));
    earlier_ = bytes_of(file);
  }
  void TearDown() override {
    EXPECT_TRUE(bytes_of(file) == earlier_);
    EXPECT_EQ(bytes_of(run_record_path(file)), "record");
    EXPECT_THAT(folder_content(), ElementsAre("result.h5", "result.h5.run.json"));
  }

 private:
  std::string earlier_;
};

void limit_file_size(rlim_t bytes) {
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &limit);
}

TEST_F(ResultFile, BytesDoNotDependOnThePieces) {
  const Result result = sample_result(3000);
  write(result);
  const std::string whole = bytes_of(file);
  for (const std::size_t piece : {1, 7, 1000}) {
    write(result, piece);
    EXPECT_TRUE(bytes_of(file) == whole) << "pieces of " << piece;
  }
}

// Enough strings to overflow HDF5's cache and its conversion buffer.
TEST_F(ResultFile, BytesDoNotDependOnThePiecesOfALargeResult) {
  const Result result = sample_result(100'000);
  write(result, 100'000);
  const std::string whole = bytes_of(file);
  write(result, 4099);
  EXPECT_TRUE(bytes_of(file) == whole);
  EXPECT_TRUE(same(read(), result));
}

TEST_F(ResultFile, ShortNamesOfEveryLengthArePadded) {
  for (const std::size_t longest : {1, 9, 32}) {
    Result result;
    result.header.queries = 100'003;
    result.header.longest_name = longest;
    for (std::size_t query = 0; query < result.header.queries; ++query) {
      result.queries.push_back(std::string(query * 7 % (longest + 1), char('a' + query % 26)));
      result.reached.push_back(query);
    }
    write(result, 1000);
    const std::string in_pieces = bytes_of(file);
    write(result, result.header.queries);
    EXPECT_TRUE(bytes_of(file) == in_pieces);
    EXPECT_TRUE(read().queries == result.queries);
  }
}

TEST_F(ResultFile, CommitWithNoRecordDeletesTheStaleOne) {
  write(sample_result(3));
  ResultWriter writer(file);
  send(sample_result(4), writer);
  writer.end();
  writer.commit();
  EXPECT_THAT(folder_content(), ElementsAre("result.h5"));
  EXPECT_EQ(ResultReader(file).sha256(), writer.sha256());
}

TEST_F(ResultFile, ReplacesWhatALinkLeadsToAndKeepsItsMode) {
  write(sample_result(3));
  const fs::perms private_mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::rename(file, folder / "real.h5");
  fs::permissions(folder / "real.h5", private_mode);
  fs::create_symlink("real.h5", file);
  write(sample_result(4));
  EXPECT_TRUE(fs::is_symlink(file));
  EXPECT_EQ(ResultReader(folder / "real.h5").header().queries, 4);
  EXPECT_EQ(fs::status(file).permissions(), private_mode);
}

TEST_F(EarlierResult, OutlivesAWriterThatNeverCommits) {
  ResultWriter writer(file);
  send(sample_result(4), writer);
  writer.end();
  EXPECT_EQ(folder_content().size(), 3);
}

TEST_F(EarlierResult, OutlivesSetsThatNoDiskHolds) {
  ResultHeader header = sample_result(4).header;
  for (const std::uint64_t entries : {1ULL << 58, (1ULL << 62) - 1}) {
    header.sets = ListShape{40, entries};
    EXPECT_THAT([&] { ResultWriter(file).begin(header); },
                fails_with(Fault::out_of_resource, "needs at least"));
  }
}

TEST_F(EarlierResult, OutlivesColumnsThatContradictTheHeader) {
  const auto refused = [&](auto change, const std::string& words) {
    Result result = sample_result(4);
    change(result);
    EXPECT_THAT([&] { write(result); }, fails_with(Fault::bad_input, words));
  };
  refused([](Result& result) { result.reached.pop_back(); }, "got 3 of its 4 rows");
  refused([](Result& result) { result.reached.push_back(1); }, "has only 4 rows");
  refused([](Result& result) { result.scores.pop_back(); }, "part of a row");
  refused([](Result& result) { result.header.hits.reset(); }, "calls for no /sinks/name");
  refused([](Result& result) { result.queries = {"a", "b", "c", {"\0", 1}}; }, "holds a NUL");

  ResultWriter writer(file);
  send(sample_result(4), writer);
  EXPECT_THAT([&] { writer.commit(); }, fails_with(Fault::bad_input, "has not ended"));
}

// The limit falls after begin(), so HDF5's own writes fail. The exit runs the libraries' handlers.
TEST_F(EarlierResult, OutlivesAWriteThatFailsInsideHdf5) {
  const Result result = sample_result(3000);
  for (const bool only_closing_fails : {false, true}) {
    const auto fail_and_exit = [&] {
      protect_outputs_from_signals();
      try {
        ResultWriter writer(file);
        send(result, writer);
        if (!only_closing_fails) writer.begin(result.header);
        limit_file_size(1000);
        if (!only_closing_fails) writer.append_integers(IntegerColumn::reached, result.reached);
        writer.end();
      } catch (const Error& error) {
        std::fputs(error.what(), stderr);
        std::exit(static_cast<int>(error.fault()));
      }
    };
    EXPECT_EXIT(fail_and_exit(), testing::ExitedWithCode(3), "^cannot write .*File too large");
  }
}

TEST_F(EarlierResult, OutlivesARunRecordThatDoesNotFit) {
  const auto fail_and_exit = [&] {
    protect_outputs_from_signals();
    try {
      ResultWriter writer(file);
      send(sample_result(4), writer);
      writer.end();
      limit_file_size(1000);
      writer.commit(std::string(1001, ' '));
    } catch (const Error& error) {
      std::exit(static_cast<int>(error.fault()));
    }
  };
  EXPECT_EXIT(fail_and_exit(), testing::ExitedWithCode(3), "");
}

TEST_F(EarlierResult, OutlivesASignal) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    const auto die_while_writing = [&] {
      std::signal(signal, SIG_DFL);
      protect_outputs_from_signals();
      ResultWriter writer(file);
      send(sample_result(4), writer);
      std::raise(signal);
    };
    EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(signal), "");
  }
}

}  // namespace
}  // namespace sluice::test
