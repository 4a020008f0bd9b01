#pragma once

namespace sluice {

/// Whether the MPI library says that it can send from and receive into a GPU's memory.
bool mpi_takes_device_memory();

}  // namespace sluice
