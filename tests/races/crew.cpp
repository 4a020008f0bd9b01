#include "races/crew.hpp"

#include <thread>
#include <vector>

namespace sluice::test {
namespace {

/// The threads outlive a launch, because starting one is slow under the sanitizer.
class Crew {
 public:
  Crew() {
    for (unsigned thread = 1; thread < crew_size; ++thread) {
      others_.emplace_back([this, thread] {
        while (take_part(thread)) continue;
      });
    }
  }
  ~Crew() { run(nullptr); }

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
  Meeting meeting_{crew_size};
  std::vector<std::jthread> others_;
};

}  // namespace

void run_on_crew(const std::function<void(unsigned)>& work) {
  static Crew crew;
  crew.run(&work);
}

}  // namespace sluice::test
