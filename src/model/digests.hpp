// Digests of what each input says, as docs/results.md defines them. They are part of the result's
// format. Each function is collective.
#pragma once

#include <future>
#include <string>
#include <utility>

#include "model/graph_data.hpp"
#include "model/listed_vertices.hpp"
#include "sluice/queries.hpp"

namespace sluice {

std::string digest_of(const GraphData& graph);
std::string digest_of(const NameTable& vertices, const ListedVertices& listed);
std::string digest_of(const NameTable& vertices, const ListedWeights& weights);
std::string digest_of(const NameTable& vertices, const Queries& queries);

/// A digest that another thread may still be computing. Its destructor waits for that thread.
class PendingDigest {
 public:
  PendingDigest(Communicator ranks, std::future<std::string> digest)
      : ranks_(std::move(ranks)), digest_(std::move(digest)) {}

  /// Waits for the value. It is not collective.
  std::string get() const { return digest_.get(); }

 private:
  Communicator ranks_;  // the other thread must not drop the last copy, which would call MPI
  std::shared_future<std::string> digest_;
};

// These overlap the caller's next work if it has one rank and several threads. Otherwise the digest
// is computed at once. What is given by reference must stay as it is until get() has returned.

/// It takes the stored digest if there is one. Otherwise it lets go of the graph once that is
/// hashed.
PendingDigest start_digest(Graph graph);
PendingDigest start_digest(const NameTable& vertices, const ListedWeights& weights);
/// An Error, at once, if a seed is no vertex. It takes `of_every_vertex`, unless that is empty,
/// for the queries of Queries::of_every_vertex().
PendingDigest start_digest(const NameTable& vertices, const Queries& queries,
                           const std::string& of_every_vertex = {});

}  // namespace sluice
