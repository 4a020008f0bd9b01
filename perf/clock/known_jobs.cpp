// Jobs for three ranks whose critical path and work are known, in steps of processor time.
//   mpirun -n 3 known_jobs JOB SECONDS_OF_A_STEP
#include <array>
#include <chrono>
#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <thread>

#include <dlfcn.h>
#include <mpi.h>

namespace {

constexpr int ranks = 3;
int rank = 0;
double step_seconds = 0;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

void compute(int steps) {
  const double end = thread_seconds() + steps * step_seconds;
  while (thread_seconds() < end) continue;
}

void compute_on(int worker, int steps) { compute(rank == worker ? steps : 0); }

void pass(int from, int to) {
  if (rank != from && rank != to) return;
  int item = 0;
  MPI_Request request{};
  if (rank == from) {
    MPI_Isend(&item, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &request);
  } else {
    MPI_Irecv(&item, 1, MPI_INT, from, 0, MPI_COMM_WORLD, &request);
  }
  MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);
}

void meet(MPI_Comm group = MPI_COMM_WORLD) {
  int item = 0;
  MPI_Allreduce(MPI_IN_PLACE, &item, 1, MPI_INT, MPI_MAX, group);
}

void side_by_side() { compute(rank + 1); }

void relay() {
  for (int runner = 0; runner < ranks; ++runner) {
    compute_on(runner, 1);
    pass(runner, (runner + 1) % ranks);
  }
}

/// The message waits for its receiver, and the sender does not.
void early_message() {
  compute_on(1, 2);
  pass(0, 1);
  compute_on(0, 2);
}

/// Each kind of collective alone stands between the steps of two ranks.
void collectives() {
  std::array<int, ranks> sent{}, received{};
  std::array<MPI_Comm, 3> made{};
  compute_on(0, 1);
  meet();
  compute_on(1, 1);
  MPI_Bcast(sent.data(), 1, MPI_INT, 1, MPI_COMM_WORLD);
  compute_on(2, 1);
  MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, MPI_COMM_WORLD);
  compute_on(0, 1);
  MPI_Comm_dup(MPI_COMM_WORLD, made.data());
  compute_on(1, 1);
  MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &made[1]);
  compute_on(2, 1);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made[2]);
  compute_on(0, 1);
  for (MPI_Comm& group : made) MPI_Comm_free(&group);
}

/// Ranks 0 and 1 meet, and do not wait for rank 2.
void groups() {
  MPI_Comm group{};
  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, 0, &group);
  compute_on(0, 1);
  compute_on(2, 3);
  meet(group);
  compute_on(1, 3);
  MPI_Comm_free(&group);
}

/// One rank has no core for a while, and the others spin in MPI.
void idle() {
  if (rank == 0) std::this_thread::sleep_for(std::chrono::duration<double>(6 * step_seconds));
  meet();
  compute(1);
}

/// Calls the clock as Kokkos would.
void phases() {
  const auto push =
      reinterpret_cast<void (*)(const char*)>(dlsym(RTLD_DEFAULT, "kokkosp_push_profile_region"));
  const auto pop = reinterpret_cast<void (*)()>(dlsym(RTLD_DEFAULT, "kokkosp_pop_profile_region"));
  push("outer");
  compute(1);
  push("inner");
  compute_on(1, 3);
  meet();
  pop();
  compute(1);
  pop();
  compute(1);
}

}  // namespace

int main(int count, char** words) {
  const std::map<std::string, std::function<void()>> jobs{{"side by side", side_by_side},
                                                          {"relay", relay},
                                                          {"early message", early_message},
                                                          {"collectives", collectives},
                                                          {"groups", groups},
                                                          {"idle", idle},
                                                          {"phases", phases}};
  if (count != 3 || !jobs.contains(words[1])) return 2;
  step_seconds = std::stod(words[2]);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  jobs.at(words[1])();
  MPI_Finalize();
}
