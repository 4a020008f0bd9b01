// Times an MPI job as if each of its ranks had a core, on a machine that has fewer. It is preloaded
// into the ranks, and takes the place of the MPI calls that Sluice makes.
//
// A rank's clock runs while its main thread computes. A message carries its sender's clock, which
// the receiver's then cannot be behind, and a collective is a message from every rank to every
// other. docs/scaling.md says what that leaves out.
//
// As a Kokkos tool, it also shares the time among Sluice's phases.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include <mpi.h>
#include <nlohmann/json.hpp>

namespace {

// A network of 100 Gbit/s.
constexpr double latency = 2e-6, seconds_per_byte = 8 / 100e9;
/// Added to a message's tag, for the one that follows it with its time.
constexpr int time_tag = 1 << 14;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

struct Arrival {
  int sender, tag;
  MPI_Comm ranks;
};

struct Rank {
  void advance_to(double time) {
    phases[open_phases.back()] += std::max(0.0, time - clock);
    clock = std::max(clock, time);
  }
  void count_work() {
    const double now = thread_seconds();
    work += now - resumed;
    advance_to(clock + now - resumed);
    resumed = now;
  }

  double clock = 0, work = 0, resumed = 0;
  long collectives = 0;
  std::vector<std::string> open_phases{"other"};
  std::map<std::string, double> phases;
  std::vector<Arrival> awaited;
  std::deque<double> sent_times;
  std::vector<MPI_Request> time_requests;
} self;

/// The clock stands still while this lives.
struct InMpi {
  InMpi() { self.count_work(); }
  ~InMpi() { self.resumed = thread_seconds(); }
  InMpi(const InMpi&) = delete;
  InMpi& operator=(const InMpi&) = delete;
};

int size_of(MPI_Comm ranks) {
  int size = 0;
  PMPI_Comm_size(ranks, &size);
  return size;
}

double transfer_time(int count, MPI_Datatype type) {
  int bytes = 0;
  PMPI_Type_size(type, &bytes);
  return seconds_per_byte * count * bytes;
}

struct Collective : InMpi {
  explicit Collective(MPI_Comm ranks, int count = 0, MPI_Datatype type = MPI_BYTE) {
    double latest = self.clock + transfer_time(count, type);
    PMPI_Allreduce(MPI_IN_PLACE, &latest, 1, MPI_DOUBLE, MPI_MAX, ranks);
    self.advance_to(latest + latency * double(std::bit_width(unsigned(size_of(ranks) - 1))));
    ++self.collectives;
  }
};

void take_time(const Arrival& arrival) {
  double time = 0;
  PMPI_Recv(&time, 1, MPI_DOUBLE, arrival.sender, arrival.tag + time_tag, arrival.ranks,
            MPI_STATUS_IGNORE);
  self.advance_to(time);
}

void write_report() {
  const char* const report = std::getenv("SLUICE_CLOCK_REPORT");
  if (report == nullptr) return;
  std::ofstream(report) << nlohmann::json{{"seconds", self.clock},
                                          {"work", self.work},
                                          {"collectives", self.collectives},
                                          {"phases", self.phases}};
}

bool has_mpi() {
  int is_started = 0;
  PMPI_Initialized(&is_started);
  return is_started != 0;
}

}  // namespace

extern "C" {

int MPI_Init_thread(int* argc, char*** argv, int wanted, int* given) {
  const int status = PMPI_Init_thread(argc, argv, wanted, given);
  self.resumed = thread_seconds();
  return status;
}

int MPI_Finalize() {
  const Collective last(MPI_COMM_WORLD);
  PMPI_Allreduce(MPI_IN_PLACE, &self.work, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  int rank = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) write_report();
  return PMPI_Finalize();
}

int MPI_Allreduce(const void* from, void* to, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm ranks) {
  const Collective call(ranks, count, type);
  return PMPI_Allreduce(from, to, count, type, op, ranks);
}

int MPI_Alltoall(const void* from, int sent, MPI_Datatype sent_type, void* to, int count,
                 MPI_Datatype type, MPI_Comm ranks) {
  const Collective call(ranks, count * size_of(ranks), type);
  return PMPI_Alltoall(from, sent, sent_type, to, count, type, ranks);
}

int MPI_Bcast(void* items, int count, MPI_Datatype type, int root, MPI_Comm ranks) {
  const Collective call(ranks, count, type);
  return PMPI_Bcast(items, count, type, root, ranks);
}

int MPI_Comm_dup(MPI_Comm ranks, MPI_Comm* copy) {
  const Collective call(ranks);
  return PMPI_Comm_dup(ranks, copy);
}

int MPI_Comm_split(MPI_Comm ranks, int group, int key, MPI_Comm* part) {
  const Collective call(ranks);
  return PMPI_Comm_split(ranks, group, key, part);
}

int MPI_Comm_split_type(MPI_Comm ranks, int kind, int key, MPI_Info info, MPI_Comm* part) {
  const Collective call(ranks);
  return PMPI_Comm_split_type(ranks, kind, key, info, part);
}

int MPI_Isend(const void* items, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  const InMpi call;
  self.advance_to(self.clock + transfer_time(count, type));
  PMPI_Isend(&self.sent_times.emplace_back(self.clock + latency), 1, MPI_DOUBLE, to, tag + time_tag,
             ranks, &self.time_requests.emplace_back());
  return PMPI_Isend(items, count, type, to, tag, ranks, request);
}

int MPI_Irecv(void* items, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  const InMpi call;
  self.awaited.push_back({from, tag, ranks});
  return PMPI_Irecv(items, count, type, from, tag, ranks, request);
}

/// Sluice waits for all its open requests at once, so this takes the times of them all.
int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  const InMpi call;
  for (const Arrival& arrival : self.awaited) take_time(arrival);
  PMPI_Waitall(int(self.time_requests.size()), self.time_requests.data(), MPI_STATUSES_IGNORE);
  self.awaited.clear();
  self.time_requests.clear();
  self.sent_times.clear();
  return PMPI_Waitall(count, requests, statuses);
}

/// A lone rank does not start MPI, so its clock starts and ends with Kokkos.
void kokkosp_init_library(int, std::uint64_t, std::uint32_t, void*) {
  if (!has_mpi()) self.resumed = thread_seconds();
}

void kokkosp_finalize_library() {
  if (has_mpi()) return;
  self.count_work();
  write_report();
}

void kokkosp_push_profile_region(const char* name) {
  self.count_work();
  self.open_phases.emplace_back(name);
}

void kokkosp_pop_profile_region() {
  self.count_work();
  self.open_phases.pop_back();
}

}  // extern "C"
