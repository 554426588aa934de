#pragma once

#include "services/distribution/outbox.hpp"

namespace dtc {

/// Answers the peers' questions in turn, with bounded work in each round of sending.
class Answerer {
 public:
  Answerer(const Replica& replica, Outbox& outbox) : replica_(replica), outbox_(outbox) {}

  void hear(std::uint64_t asker, const Repair& repair);
  void answer();
  void clear() { askers_.clear(); }

 private:
  struct Asked {
    PostBox region;
    std::map<Node, std::uint64_t> questions;  // With the asker's digests.
    PostSet tiles;                            // On their way out.
  };

  void answer(std::uint64_t asker, Asked& asked, std::size_t& work);

  const Replica& replica_;
  Outbox& outbox_;
  std::map<std::uint64_t, Asked> askers_;
  std::uint64_t last_asker_ = 0;
};

}  // namespace dtc
