#include "races/plain_threads.hpp"

#include <thread>
#include <vector>

namespace sluice::test {
namespace {

/// The threads outlive a launch, because starting one is slow under the sanitizer.
class Pool {
 public:
  Pool() {
    for (unsigned thread = 1; thread < thread_count; ++thread) {
      others_.emplace_back([this, thread] {
        while (take_part(thread)) continue;
      });
    }
  }
  ~Pool() { run(nullptr); }

  /// Null ends the threads.
  void run(const std::function<void(unsigned)>* work) {
    work_ = work;
    take_part(0);
  }

 private:
  bool take_part(unsigned thread) {
    meeting_.wait(0);
    if (work_ == nullptr) return false;
    (*work_)(thread);
    meeting_.wait(1);
    return true;
  }

  const std::function<void(unsigned)>* work_ = nullptr;
  Meeting meeting_{thread_count};
  std::vector<std::jthread> others_;
};

}  // namespace

void run_on_threads(const std::function<void(unsigned)>& work) {
  static Pool pool;
  pool.run(&work);
}

}  // namespace sluice::test
