#include "parallel/crew.hpp"

#include <stdexcept>
#include <utility>

#include "parallel/host_memory.hpp"
#include "parallel/shared_heap.hpp"
#include "parallel/shared_region.hpp"
#include "support/bits.hpp"

namespace sluice {
namespace {

thread_local const Crew* working = nullptr;

class AtWork {
 public:
  explicit AtWork(const Crew* crew) : before_(std::exchange(working, crew)) {}
  ~AtWork() { working = before_; }
  AtWork(const AtWork&) = delete;
  AtWork& operator=(const AtWork&) = delete;

 private:
  const Crew* before_;
};

}  // namespace

struct Crew::Memory {
  std::unique_ptr<SharedRegion> region;
  SharedHeap heap{region->size(), SharedRegion::page_bytes};
  Word fingerprint = 0;  ///< of the blocks taken since the last meeting
};

bool Crew::can_form(const Communicator& ranks) {
  return ranks.size() == 1 || SharedRegion::open(ranks) != nullptr;
}

const Crew& Crew::at_work() {
  static const Crew alone;
  return working != nullptr ? *working : alone;
}

Crew::Crew(Communicator members) : members_(std::move(members)) {
  if (is_alone()) return;
  std::unique_ptr<SharedRegion> region = SharedRegion::open(members_);
  if (!region) throw std::bad_alloc();
  memory_ = std::make_shared<Memory>(Memory{std::move(region)});
}

void Crew::together(const std::function<void()>& work) const {
  if (!is_alone()) memory_->fingerprint = 0;  // an error may have parted the members
  members_.together([&] {
    const AtWork scope(this);
    work();
    meet();
  });
}

void Crew::meet() const {
  if (is_alone()) return;
  const Word own = std::exchange(memory_->fingerprint, 0);
  const Tidings tidings{own, ~own};
  // Members whose arrays lay in different places would go on to give a wrong answer.
  if (throw_if_any_failed(members_, tidings) != tidings) {
    throw std::logic_error("a crew's arrays have come apart");
  }
}

void Crew::lead(const std::function<void()>& work) const {
  meet();
  const AtWork scope(nullptr);
  if (is_leader()) work();
}

std::uint64_t Crew::from_leader(std::uint64_t value) const {
  return max_over(members_, is_leader() ? value : 0);
}

std::shared_ptr<void> Crew::allocate(std::size_t bytes) const {
  const Range block = memory_->heap.take(bytes);
  const SharedRegion& region = *memory_->region;
  std::shared_ptr<void> array(region.data() + block.begin,
                              [memory = memory_, block](void*) { memory->heap.free(block); });
  memory_->fingerprint = scramble(scramble(memory_->fingerprint + block.begin) + block.end);

  // New pages take the place of idle ones, so the crew never holds more than its arrays once did.
  const std::vector<std::size_t> fresh = memory_->heap.commit(block);
  if (bytes >= SharedRegion::page_bytes) {
    meet();
    for (const std::size_t page : memory_->heap.discard(fresh.size())) {
      if (page % size() == rank()) region.discard(page);
    }
  }
  for (const std::size_t page : fresh) {
    if (page % size() == rank()) region.commit(page);
  }
  return array;
}

void Crew::return_freed_memory() const {
  sluice::return_freed_memory();
  if (is_alone()) return;
  meet();
  for (const std::size_t page : memory_->heap.discard(~std::size_t{0})) {
    if (page % size() == rank()) memory_->region->discard(page);
  }
}

}  // namespace sluice
