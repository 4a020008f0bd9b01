#include "kernels/exchange.hpp"

#include <algorithm>
#include <utility>

#include "parallel/collectives.hpp"
#include "parallel/device_memory.hpp"

namespace sluice {

Exchange::Exchange(Communicator sharers, const DeviceArray<RemoteRow>& ghosts,
                   std::uint64_t arrivals)
    : sharers_(std::move(sharers)),
      outgoing_("sluice::exchange::outgoing", arrivals),
      incoming_("sluice::exchange::incoming", arrivals),
      posted_("sluice::exchange::posted", sharers_.size()),
      mail_{ghosts, outgoing_.device, posted_.device, incoming_.device} {}

void Exchange::clear() {
  std::fill_n(posted_.host.data(), posted_.size(), 0);
  posted_.to_device(posted_.size());
  mail_.arrived = 0;
}

Index Exchange::swap() {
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
  mail_.arrived = static_cast<Index>(all_to_all_into(sharers_, messages, place).back());
  if (!direct) incoming_.to_device(mail_.arrived);
  return mail_.arrived;
}

}  // namespace sluice
