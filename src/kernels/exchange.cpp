#include "kernels/exchange.hpp"

#include <algorithm>
#include <utility>

#include "device/loops.hpp"
#include "parallel/collectives.hpp"
#include "parallel/device_memory.hpp"

namespace sluice {
namespace {

/// A counting sort, in arrays that last from round to round.
void group_by_worker(const Mail& mail) {
  const char* const label = "sluice::exchange::group";
  const DeviceArray<Arrival> incoming = mail.incoming;
  const DeviceArray<Index> places = mail.by_worker, next = mail.ends;
  fill<Index>(label, next, 0);
  for_each(
      label, mail.arrived, KOKKOS_LAMBDA(Index i) { atomic::add(next(incoming(i).worker), 1); });
  scan(label, next);
  for_each(
      label, mail.arrived,
      KOKKOS_LAMBDA(Index i) { places(atomic::add(next(incoming(i).worker), 1)) = i; });
}

}  // namespace

Exchange::Exchange(Communicator sharers, const DeviceArray<RemoteRow>& ghosts,
                   std::uint64_t arrivals, std::uint64_t workers)
    : sharers_(std::move(sharers)),
      outgoing_("sluice::exchange::outgoing", arrivals),
      incoming_("sluice::exchange::incoming", arrivals),
      posted_("sluice::exchange::posted", sharers_.size()),
      mail_{ghosts,
            outgoing_.device,
            posted_.device,
            incoming_.device,
            allocate<Index>("sluice::exchange::by_worker", arrivals),
            allocate<Index>("sluice::exchange::ends", workers)} {}

void Exchange::clear() {
  std::fill_n(posted_.host.data(), posted_.size(), 0);
  posted_.to_device(posted_.size());
  mail_.arrived = 0;
}

Exchange::Outcome Exchange::swap(bool ran_out) {
  const std::uint64_t sent_before = bytes_sent_;
  const bool direct = mpi_takes_device_memory();
  const std::size_t room = outgoing_.size() / sharers_.size();
  std::vector<std::span<const Arrival>> messages;
  for (const Index posted : posted_.to_host()) {
    const std::size_t begin = messages.size() * room, count = std::min<std::size_t>(posted, room);
    messages.emplace_back(direct ? std::span(outgoing_.device.data() + begin, count)
                                 : outgoing_.to_host(begin, count));
    bytes_sent_ += messages.back().size_bytes();
  }
  clear();
  const auto place = [&](std::size_t /*count*/) {
    return direct ? incoming_.device.data() : incoming_.host.data();
  };
  Tidings tidings{bytes_sent_ - sent_before, ran_out ? 1U : 0U};
  mail_.arrived = static_cast<Index>(all_to_all_into(sharers_, messages, place, &tidings).back());
  if (!direct) incoming_.to_device(mail_.arrived);
  if (mail_.arrived > 0) group_by_worker(mail_);
  return {tidings[0] > 0, tidings[1] > 0};
}

}  // namespace sluice
