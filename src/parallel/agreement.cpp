#include "parallel/agreement.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "parallel/interruption.hpp"
#include "sluice/error.hpp"

namespace sluice {
namespace {

/// An error that all the ranks of some communicators are already throwing. There are several if it
/// came from a crew's leader, who had it from the other leaders.
struct AgreedError : Error {
  AgreedError(const Error& error, MPI_Comm ranks) : Error(error), agreed_by{ranks} {}
  std::vector<MPI_Comm> agreed_by;
};

Error as_error(const std::exception& thrown) {
  if (const auto* error = dynamic_cast<const Error*>(&thrown)) return *error;
  if (dynamic_cast<const std::bad_alloc*>(&thrown) != nullptr) {
    return {Fault::out_of_resource, "out of memory",
            "Give the job more memory, or run fewer ranks or threads on each machine."};
  }
  return {Fault::out_of_resource, fmt::format("unexpected failure: {}", thrown.what()),
          "If the cause is not in this message, report it as a bug in Sluice."};
}

void broadcast_text(const Communicator& ranks, int sender, std::string& text) {
  int length = static_cast<int>(text.size());
  check_mpi(MPI_Bcast(&length, 1, MPI_INT, sender, ranks.native()), "MPI_Bcast");
  text.resize(length);
  check_mpi(MPI_Bcast(text.data(), length, MPI_CHAR, sender, ranks.native()), "MPI_Bcast");
}

/// The attribute that expect_exchanges() gives a communicator.
int exchanges_key() {
  static const int key = [] {
    int made = 0;
    check_mpi(
        MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &made, nullptr),
        "MPI_Comm_create_keyval");
    return made;
  }();
  return key;
}

bool expects_exchanges(const Communicator& ranks) {
  void* value = nullptr;
  int is_set = 0;
  check_mpi(MPI_Comm_get_attr(ranks.native(), exchanges_key(), &value, &is_set),
            "MPI_Comm_get_attr");
  return is_set != 0;
}

/// Who has failed, and the tidings. Each word becomes the largest on any rank.
using Words = std::array<std::uint64_t, 3>;

void ask_by_allreduce(const Communicator& ranks, Words& words, std::span<std::uint64_t> counts) {
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, words.data(), int(words.size()), MPI_UINT64_T, MPI_MAX,
                          ranks.native()),
            "MPI_Allreduce");
  if (words[0] != 0 || counts.empty()) return;
  check_mpi(
      MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, counts.data(), 1, MPI_UINT64_T, ranks.native()),
      "MPI_Alltoall");
}

void ask_by_all_to_all(const Communicator& ranks, Words& words, std::span<std::uint64_t> counts) {
  struct Card {
    Words words;
    std::uint64_t count;
  };
  // Kept, so that a rank that is out of memory can still say so. Two halves, because MPI_IN_PLACE
  // would make the ranks trade in pairs, one pair after another.
  thread_local std::vector<Card> cards;
  const std::size_t size = ranks.size();
  cards.resize(2 * size);
  for (std::size_t rank = 0; rank < size; ++rank) {
    cards[rank] = {words, counts.empty() ? 0 : counts[rank]};
  }
  check_mpi(MPI_Alltoall(cards.data(), sizeof(Card), MPI_BYTE, &cards[size], sizeof(Card), MPI_BYTE,
                         ranks.native()),
            "MPI_Alltoall");
  for (std::size_t rank = 0; rank < size; ++rank) {
    const Card& card = cards[size + rank];
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = std::max(words[i], card.words[i]);
    if (!counts.empty()) counts[rank] = card.count;
  }
}

/// Collective. The error of the lowest rank that has one, or else the largest tidings.
std::optional<AgreedError> agree(const Communicator& ranks, const std::optional<Error>& own,
                                 Tidings& tidings, std::span<std::uint64_t> counts = {}) {
  const std::uint64_t ranks_from_failed = own ? ranks.size() - ranks.rank() : 0;
  Words words{ranks_from_failed, tidings[0], tidings[1]};
  std::atomic_thread_fence(std::memory_order_release);  // for the ranks that share memory
  (expects_exchanges(ranks) ? ask_by_all_to_all : ask_by_allreduce)(ranks, words, counts);
  std::atomic_thread_fence(std::memory_order_acquire);
  tidings = {words[1], words[2]};
  if (words[0] == 0) return std::nullopt;

  const int first_failed = ranks.size() - static_cast<int>(words[0]);
  int fault = own ? static_cast<int>(own->fault()) : 0;
  std::string problem = own ? own->problem() : "";
  std::string fix = own ? own->fix() : "";
  check_mpi(MPI_Bcast(&fault, 1, MPI_INT, first_failed, ranks.native()), "MPI_Bcast");
  broadcast_text(ranks, first_failed, problem);
  broadcast_text(ranks, first_failed, fix);
  return AgreedError(Error(static_cast<Fault>(fault), problem, fix), ranks.native());
}

}  // namespace

Tidings throw_if_any_failed(const Communicator& ranks, Tidings own) {
  return throw_if_any_failed(ranks, own, {});
}

Tidings throw_if_any_failed(const Communicator& ranks, Tidings own,
                            std::span<std::uint64_t> counts) {
  throw_if_interrupted();
  if (ranks.size() == 1) return own;
  if (const auto error = agree(ranks, std::nullopt, own, counts)) throw AgreedError(*error);
  return own;
}

void expect_exchanges(const Communicator& ranks) {
  if (ranks.size() == 1) return;
  check_mpi(MPI_Comm_set_attr(ranks.native(), exchanges_key(), nullptr), "MPI_Comm_set_attr");
}

void check_mpi(int status, const char* call) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> reason{};
  int length = 0;
  MPI_Error_string(status, reason.data(), &length);
  throw Error(Fault::out_of_resource, fmt::format("{} failed: {}", call, reason.data()),
              "Check the network and the MPI installation, then run again.");
}

void Communicator::together(const std::function<void()>& work) const {
  std::optional<Error> own;
  std::vector<MPI_Comm> agreed_by;
  try {
    work();
  } catch (const AgreedError& error) {
    if (size() == 1 || std::ranges::count(error.agreed_by, native()) > 0) throw;
    own = error;
    agreed_by = error.agreed_by;
  } catch (const std::exception& thrown) {
    own = as_error(thrown);
  }
  if (size() == 1) {
    if (own) throw Error(*own);
    return;
  }
  Tidings none{};
  if (std::optional<AgreedError> error = agree(*this, own, none)) {
    error->agreed_by.insert(error->agreed_by.end(), agreed_by.begin(), agreed_by.end());
    throw AgreedError(*error);
  }
}

}  // namespace sluice
