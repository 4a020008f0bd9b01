// The collectives that end in messages from one rank to another.
#include <algorithm>
#include <array>

#include "parallel/collectives.hpp"

namespace sluice {
namespace {

using Outgoing = std::span<const std::span<const std::byte>>;

constexpr int tag = 1;
/// A rank that has no memory for what it is sent must still take it, so no message is longer.
constexpr std::size_t spare_bytes = 1 << 20;

std::size_t message_bytes() { return std::min(max_message_bytes, spare_bytes); }

std::size_t count_messages(std::uint64_t bytes) {
  return (bytes + message_bytes() - 1) / message_bytes();
}

/// Calls `act(offset, length)` for each of the messages that carry so many bytes.
template <class Act>
void in_messages(std::uint64_t bytes, Act act) {
  for (std::uint64_t done = 0; done < bytes; done += message_bytes()) {
    act(done, static_cast<int>(std::min<std::uint64_t>(message_bytes(), bytes - done)));
  }
}

/// Messages to and from other ranks. Once the ranks have agreed to trade, each waits for the
/// others, so the room for the requests is set aside ahead.
class Messages {
 public:
  Messages(const Communicator& ranks, Outgoing outgoing) : ranks_(ranks), outgoing_(outgoing) {
    for (const auto bytes : outgoing) expect(bytes.size());
  }

  void expect(std::uint64_t bytes) {
    expected_ += count_messages(bytes);
    if (expected_ > requests_.capacity()) requests_.reserve(2 * expected_);
  }

  void receive(int peer, std::span<std::byte> bytes) {
    if (peer == ranks_.rank()) {
      std::ranges::copy(outgoing_[peer], bytes.begin());
      return;
    }
    in_messages(bytes.size(), [&](std::uint64_t offset, int length) {
      start_receiving(peer, &bytes[offset], length, requests_.emplace_back());
    });
  }

  void send() {
    for (int peer = 0; peer < ranks_.size(); ++peer) {
      if (peer == ranks_.rank()) continue;
      in_messages(outgoing_[peer].size(), [&](std::uint64_t offset, int length) {
        check_mpi(MPI_Isend(&outgoing_[peer][offset], length, MPI_BYTE, peer, tag, ranks_.native(),
                            &requests_.emplace_back()),
                  "MPI_Isend");
      });
    }
  }

  /// After send(). Takes a peer's messages one by one, and drops them.
  void discard(int peer, std::uint64_t bytes) const {
    static std::array<std::byte, spare_bytes> spare;  // untouched, it takes no memory
    if (peer == ranks_.rank()) return;
    in_messages(bytes, [&](std::uint64_t /*offset*/, int length) {
      MPI_Request request = MPI_REQUEST_NULL;
      start_receiving(peer, spare.data(), length, request);
      wait_for({&request, 1});
    });
  }

  void finish() { wait_for(requests_); }

 private:
  void start_receiving(int peer, std::byte* place, int length, MPI_Request& request) const {
    check_mpi(MPI_Irecv(place, length, MPI_BYTE, peer, tag, ranks_.native(), &request),
              "MPI_Irecv");
  }

  static void wait_for(std::span<MPI_Request> requests) {
    if (requests.empty()) return;
    check_mpi(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE),
              "MPI_Waitall");
  }

  const Communicator& ranks_;
  Outgoing outgoing_;
  std::vector<MPI_Request> requests_;
  std::size_t expected_ = 0;
};

}  // namespace

void swap_bytes(const Communicator& ranks, Outgoing outgoing,
                std::span<const std::span<std::byte>> incoming) {
  Messages messages(ranks, outgoing);
  for (const auto bytes : incoming) messages.expect(bytes.size());
  if (ranks.size() > 1) throw_if_any_failed(ranks);
  for (int peer = 0; peer < ranks.size(); ++peer) messages.receive(peer, incoming[peer]);
  messages.send();
  messages.finish();
}

std::vector<std::uint64_t> exchange_bytes(const Communicator& ranks, Outgoing outgoing,
                                          const std::function<void*(std::uint64_t)>& room,
                                          Tidings* tidings) {
  Messages messages(ranks, outgoing);
  std::vector<std::uint64_t> starts(outgoing.size() + 1);
  const std::span<std::uint64_t> sizes = std::span(starts).subspan(1);
  std::ranges::transform(outgoing, sizes.begin(), [](auto bytes) { return bytes.size(); });
  if (ranks.size() > 1) {
    const Tidings all = throw_if_any_failed(ranks, tidings ? *tidings : Tidings{}, sizes);
    if (tidings != nullptr) *tidings = all;
  }

  std::byte* place = nullptr;
  try {
    for (const std::uint64_t bytes : sizes) messages.expect(bytes);
    place = static_cast<std::byte*>(room(std::reduce(sizes.begin(), sizes.end())));
  } catch (...) {
    messages.send();
    for (int peer = 0; peer < ranks.size(); ++peer) messages.discard(peer, sizes[peer]);
    messages.finish();
    throw;
  }
  for (int peer = 0; peer < ranks.size(); ++peer) {
    messages.receive(peer, {place + starts[peer], sizes[peer]});
    starts[peer + 1] += starts[peer];
  }
  messages.send();
  messages.finish();
  return starts;
}

}  // namespace sluice
