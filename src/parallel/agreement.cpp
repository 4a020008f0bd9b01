#include "parallel/agreement.hpp"

#include <array>
#include <exception>
#include <new>
#include <string>

#include <fmt/core.h>

#include "parallel/interruption.hpp"
#include "sluice/error.hpp"

namespace sluice {
namespace {

/// An error that all of `ranks` are already throwing.
struct AgreedError : Error {
  AgreedError(const Error& error, MPI_Comm agreed_by) : Error(error), ranks(agreed_by) {}
  MPI_Comm ranks;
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

void agree(const Communicator& ranks, const std::optional<Error>& own) {
  if (ranks.size() == 1) {
    if (own) throw Error(*own);
    return;
  }
  int first_failed = own ? ranks.rank() : ranks.size();
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, ranks.native()),
            "MPI_Allreduce");
  if (first_failed == ranks.size()) return;

  int fault = own ? static_cast<int>(own->fault()) : 0;
  std::string problem = own ? own->problem() : "";
  std::string fix = own ? own->fix() : "";
  check_mpi(MPI_Bcast(&fault, 1, MPI_INT, first_failed, ranks.native()), "MPI_Bcast");
  broadcast_text(ranks, first_failed, problem);
  broadcast_text(ranks, first_failed, fix);
  throw AgreedError(Error(static_cast<Fault>(fault), problem, fix), ranks.native());
}

}  // namespace

void throw_if_any_failed(const Communicator& ranks) {
  throw_if_interrupted();
  agree(ranks, std::nullopt);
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
  try {
    work();
  } catch (const AgreedError& error) {
    if (error.ranks == native()) throw;
    own = error;
  } catch (const std::exception& thrown) {
    own = as_error(thrown);
  }
  agree(*this, own);
}

}  // namespace sluice
