// Messages and stored entries. An input is one without its checksum, or several.

#include <boost/crc.hpp>

#include <dtc/dtc.hpp>

#include "proto/wire.pb.h"

#include "tests/fuzz/target.hpp"
#include "tests/support/landmarks.hpp"

namespace dtc::test {
namespace {

using Bytes = std::span<const std::byte>;
using enum NetworkRole;

constexpr std::size_t checksum_size = 5;
constexpr std::size_t max_messages = 8;
constexpr double step = 0.1;

Bytes bytes_of(const std::string& text) {
  return std::as_bytes(std::span(text));
}

std::string unsealed(Bytes message) {
  return {reinterpret_cast<const char*>(message.data()), message.size() - checksum_size};
}

std::string sealed(std::string_view body) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
  crc.process_bytes(body.data(), body.size());
  wire::Envelope tail;
  tail.set_checksum(crc.checksum());
  return std::string(body) + tail.SerializeAsString();
}

Core make_core(NetworkRole role, std::uint64_t writer) {
  Result<Core> core =
      create_core({.network = {.message_size = 600, .writer = writer, .name = "fuzz", .role = role},
                   .physics = {.posts_per_update = 1024}});
  expect(core.status());
  expect(core->set_command(Clock([](double& time) { time = 1000; })));
  expect(core->set_command(Send([](Bytes /*message*/, const Address& /*address*/) {})));
  return *std::move(core);
}

/// A footprint and some damage and, for a client, a blade and some orders.
void work(Core& core, bool dig) {
  expect(
      core.set_pose(*core.add_modifier(Foot{}, Coupling::by_load), {.position = {1.6, 0, 0}, .load = 2000}));
  const Feature fence = long_fence(1, {0, -9}, 50);
  const FeatureState breached{false, 1, {{{3, -9}}}};
  expect(core.set_feature_states({&fence.id, 1}, {&breached, 1}));
  if (!dig) return expect(core.put_features({&fence, 1}));
  expect(core.set_pose(*core.add_modifier(Blade{0.4, 0.2}), {{0, 3, -0.05}}));
  expect(core.set_pose(*core.add_modifier(Bucket{0.3, 0.01}), {{0, -3, -0.05}}));
  expect(core.detonate({{5, 5}, 0.01}));
  expect(core.order(Trench{{8, 0}, {8.3, 0}, 0.2, 0.05}));
}

/// Plays two cores against each other. The first messages are lost, so that they have something to repair.
void record(NetworkRole first, NetworkRole second, std::vector<std::string>& inputs) {
  std::array cores{make_core(first, 1), make_core(second, 2)};
  int frame = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    expect(cores[i].set_command(Send([&, i](Bytes message, const Address& /*address*/) {
      inputs.push_back(unsealed(message));
      if (frame > 1) accepted(cores[1 - i].receive(message));
    })));
    expect(cores[i].set_command(Save([&](const SaveBatch& batch) {
      for (const Entry& entry : batch.entries) inputs.push_back(unsealed(entry.data));
    })));
  }
  work(cores[1], second == client);
  for (; frame < 40; ++frame) {
    if (frame == 15) work(cores[0], false);
    if (frame == 36) expect(cores[0].reset());
    for (Core& core : cores) expect(core.update(step));
  }
}

/// They have the writers of those that `record` plays, so that messages for one reader are read.
std::array<Core, 3> make_victims() {
  std::array cores{make_core(peer, 1), make_core(authority, 1), make_core(client, 2)};
  for (Core& core : cores) {
    work(core, &core == &cores[2]);
    expect(core.update(step));
  }
  return cores;
}

/// Real messages and stored entries of every role.
std::vector<std::string> seed_inputs() {
  std::vector<std::string> inputs;
  record(peer, peer, inputs);
  record(authority, client, inputs);
  record(authority, controller, inputs);
  return inputs;
}

void mutate_note(std::string& input, std::size_t choice, const Mutate& mutate) {
  wire::Envelope envelope;
  if (!envelope.ParseFromString(input) || envelope.notes_size() == 0) return;
  mutate(*envelope.mutable_notes(static_cast<int>(choice % envelope.notes_size())));
  input = envelope.SerializeAsString();
}

/// Gives the messages, with good checksums, to a peer, an authority and a client, and updates those.
std::size_t feed(std::string_view input) {
  // They are made anew whenever they have taken something in, so that one input repeats a failure.
  static std::array<Core, 3> cores = make_victims();
  std::size_t taken = 0;
  for (const std::string_view body : messages_in(input, max_messages)) {
    const std::string message = sealed(body);
    accepted(merge_entries(bytes_of(message), bytes_of(message)).status());
    for (Core& core : cores) {
      const std::size_t before = taken;
      taken += accepted(core.receive(bytes_of(message))) ? 1 : 0;
      if (taken > before) expect(core.update(step));
      taken += accepted(core.load(bytes_of(message), static_cast<Loading>(message.size() % 4))) ? 1 : 0;
    }
  }
  if (taken == 0) return 0;
  for (Core& core : cores) {
    for (const double time : {step, 1.0, 10.0}) expect(core.update(time));
    expect(core.digest().status());
  }
  cores = make_victims();
  return taken;
}

}  // namespace

FuzzTarget fuzz_target() {
  return {seed_inputs(), feed, 1500, 1, message_separator, mutate_note};
}

}  // namespace dtc::test
