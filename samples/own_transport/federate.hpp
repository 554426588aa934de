#pragma once

#include <dtc/dtc.hpp>

#include "rti.hpp"

/// What every federate's core is created with.
dtc::Settings federation_settings();

/// Carries a core's messages as interactions. The core must outlive it.
class Federate final : public rti::FederateAmbassador {
 public:
  Federate(rti::Federation& federation, dtc::Core& core) : federation_(federation), core_(core) {}
  Federate(const Federate&) = delete;
  Federate& operator=(const Federate&) = delete;
  ~Federate();

  /// Call it again when the area moves.
  dtc::Status join(const dtc::Box2& area);

 private:
  void send(std::span<const std::byte> message, const dtc::Address& address);
  void receive_interaction(std::span<const std::byte> payload) override;

  rti::Federation& federation_;
  dtc::Core& core_;
};
