#include "tests/adapters/dis/recordings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "tests/support/process.hpp"

namespace dtc::test {
namespace {

/// A PDU's values by tshark's names, each in the order of the wire.
struct Fields {
  std::map<std::string, std::vector<double>> numbers;
  std::map<std::string, std::string> texts;

  void add(const std::string& name, auto... values) {
    (numbers["dis." + name].push_back(static_cast<double>(values)), ...);
  }
  void vector(const std::string& name, const Vec3& v) {
    add(name + ".x", v.x);
    add(name + ".y", v.y);
    add(name + ".z", v.z);
  }
  void id(const dis::EntityId& id) {
    add("entity_id_site", id.simulator.site);
    add("entity_id_application", id.simulator.application);
    add("entity_id_entity", id.number);
  }
  void type(const dis::EntityType& type) {
    add("entityKind", type.kind);
    add("entityDomain", type.domain);
    add("country", type.country);
    if (type.kind == 1 && type.domain == 1) add("category.land", type.category);
    add("subcategory", type.subcategory);
    add("specific", type.specific);
    add("extra", type.extra);
  }
  void parts(const std::vector<dis::ArticulatedPart>& parts) {
    for (const dis::ArticulatedPart& part : parts) {
      add("vp.change", part.change);
      add("vp.parameter_value", part.value);
    }
  }
  void motion(const auto& entity) {
    id(entity.id);
    vector("entity_linear_velocity", entity.velocity);
    vector("entity_location", entity.location);
    add("entity_orientation.psi", entity.orientation.psi);
    add("entity_orientation.theta", entity.orientation.theta);
    add("entity_orientation.phi", entity.orientation.phi);
    add("appearance", entity.appearance);
    parts(entity.parts);
  }
  void request(const auto& pdu) {
    id(pdu.origin);
    id(pdu.receiver);
    add("request_id", pdu.request);
  }

  void operator()(const dis::EntityState& state) {
    motion(state);
    add("force_id", state.force);
    type(state.type);
    type(state.alternative_type);
    vector("entity_linear_acceleration", state.acceleration);
    vector("entity_angular_velocity", state.angular_velocity);
    // tshark 4.0 has this one name for both.
    add("entity_marking_character_set", static_cast<int>(state.reckoning), state.character_set);
    add("capabilities", state.capabilities);
    if (state.character_set == 1) texts["dis.entity_marking"] = state.marking;
  }
  void operator()(const dis::EntityUpdate& update) { motion(update); }
  void operator()(const dis::Detonation& burst) {
    for (const dis::EntityId& each : {burst.source, burst.target, burst.exploding}) id(each);
    add("site", burst.event.simulator.site);
    add("application", burst.event.simulator.application);
    add("event_number", burst.event.number);
    vector("linear_velocity", burst.velocity);
    vector("detonation.location", burst.location);
    vector("entity_location", burst.location_on_target);
    type(burst.type);
    add("detonation.result", burst.result);
    parts(burst.parts);
    // It reads every descriptor as a munition's.
    if (burst.descriptor != dis::Detonation::Descriptor::munition) return add("warhead", burst.material);
    add("warhead", burst.warhead);
    add("fuse", burst.fuse);
    add("quality", burst.quantity);
    add("rate", burst.rate);
  }
  void operator()(const dis::StartResume& start) { request(start); }
  void operator()(const dis::StopFreeze& stop) {
    request(stop);
    add("reason", stop.reason);
    add("frozen_behavior", stop.frozen_behaviour);
  }
  void operator()(const dis::Acknowledge& answer) {
    request(answer);
    add("acknowledge_flag", answer.subject);
    add("response_flag", answer.response);
  }
  void operator()(const dis::Data& data) {
    request(data);
    add("num_fixed_data", data.fixed.size());
    add("num_variable_data", data.variable.size());
    for (const dis::FixedDatum& datum : data.fixed) add("datum_id", datum.id);
    for (const dis::VariableDatum& datum : data.variable) add("datum_id", datum.id);
  }
  void operator()(const dis::EnvironmentalProcess& process) {
    id(process.id);
    add("environmental.kind", process.type.kind);
    add("environmental.category", process.type.category);
    add("environmental.model_type", process.model);
    add("environmental.number_of_environment_records", process.records.size());
    add("environmental.sequence_number", process.sequence);
  }
  // Of these it knows only the header.
  void operator()(const dis::PointObject& /*object*/) { add("pdu_type", 43); }
  void operator()(const dis::LinearObject& /*object*/) { add("pdu_type", 44); }
  void operator()(const dis::GriddedData& /*grid*/) { add("pdu_type", 42); }
};

std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream stream(text + separator);
  std::vector<std::string> pieces;
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

/// It prints floats to 6 digits and doubles to 15. After ours may come those of records that we skip.
void compare(const std::string& name, const std::vector<double>& ours, const std::string& printed) {
  const std::vector<std::string> theirs = split(printed, ',');
  const bool precise = name.starts_with("dis.entity_location") || name.starts_with("dis.detonation.location");
  bool same = !printed.empty() && theirs.size() >= ours.size();
  for (std::size_t i = 0; same && i < ours.size(); ++i) {
    const double rounding =
        ours[i] == std::floor(ours[i]) ? 0 : std::abs(ours[i]) * (precise ? 1e-14 : 5.1e-6);
    same = std::stod(theirs[i]) == near(ours[i], name == "dis.timestamp" ? 2e-6 : rounding);
  }
  REQUIRE_MESSAGE(same, name, " is ", ours[0], " first, but tshark has '", printed, "'");
}

}  // namespace

std::string big(std::uint64_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
  return bytes;
}

std::string text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string bytes_of(const dis::Pdu& pdu) {
  return text_of(must(dis::write_pdu(pdu)));
}

std::string in_udp(const std::string& payload, int port) {
  return big(port, 2) + big(port, 2) + big(8 + payload.size(), 2) + big(0, 2) + payload;
}

std::string in_ipv4(const std::string& content, int place, int protocol) {
  return big(0x4500, 2) + big(20 + content.size(), 2) + big(7, 2) + big(place, 2) + big(64, 1) +
         big(protocol, 1) + big(0, 2) + big(0x7F000001, 4) + big(0x7F000001, 4) + content;
}

std::string pcap_of_frames(const std::vector<std::string>& frames, int link, double interval) {
  std::string file = big(0xA1B2C3D4, 4) + big(2, 2) + big(4, 2) + big(0, 8) + big(65'535, 4) + big(link, 4);
  std::uint64_t microseconds = 1'000'000'000;
  for (const std::string& frame : frames) {
    file += big(microseconds / 1'000'000, 4) + big(microseconds % 1'000'000, 4);
    file += big(frame.size(), 4) + big(frame.size(), 4) + frame;
    microseconds += std::llround(interval * 1e6);
  }
  return file;
}

std::string pcap_of(const std::vector<std::string>& datagrams, double interval) {
  std::vector<std::string> frames;
  frames.reserve(datagrams.size());
  for (const std::string& datagram : datagrams) frames.push_back(in_ipv4(in_udp(datagram)));
  return pcap_of_frames(frames, 101, interval);
}

std::vector<dis::Datagram> all_in(dis::Capture capture) {
  std::vector<dis::Datagram> all;
  while (std::optional<dis::Datagram> datagram = must(capture.next())) all.push_back(*std::move(datagram));
  return all;
}

std::string tshark(const std::filesystem::path& file, std::vector<std::string> options) {
  options.insert(options.begin(), {TSHARK_PROGRAM, "-n", "-r", file});
  const Ending ending = Process(options).wait();
  REQUIRE_MESSAGE(ending.status == 0, ending.err);
  return ending.out;
}

std::size_t compare_with_tshark(const std::filesystem::path& file) {
  const std::vector<dis::Datagram> datagrams = all_in(must(dis::Capture::open(file)));
  std::map<std::size_t, Fields> frames;
  std::set<std::string> names{"_ws.malformed", "frame.time_relative", "dis.entity_marking"};
  for (std::size_t i = 0; i < datagrams.size(); ++i) {
    const std::span bytes(datagrams[i].bytes);
    const auto length = std::to_integer<std::size_t>(bytes[8]) * 256 + std::to_integer<std::size_t>(bytes[9]);
    dis::ReadCounts counts;
    for (const dis::Pdu& pdu : dis::read_datagram(bytes.first(std::min(length, bytes.size())), 0, counts)) {
      Fields& fields = frames[i];
      fields.add("proto_ver", pdu.version);
      fields.add("exer_id", pdu.exercise);
      fields.add("timestamp", dis::seconds_of(pdu.timestamp));
      fields.add("pdu_length", length);
      std::visit(fields, pdu.body);
      for (const auto& [name, values] : fields.numbers) names.insert(name);
    }
  }
  std::vector<std::string> options{"-T", "fields"};
  for (const std::string& name : names) options.insert(options.end(), {"-e", name});
  const std::vector<std::string> lines = split(tshark(file, options), '\n');
  REQUIRE(lines.size() == datagrams.size() + 1);
  for (const auto& [frame, fields] : frames) {
    INFO("frame ", frame + 1);
    const std::vector<std::string> row = split(lines[frame], '\t');
    const auto printed = [&](const std::string& name) {
      return row.at(std::distance(names.begin(), names.find(name)));
    };
    REQUIRE(printed("_ws.malformed") == "");
    REQUIRE(datagrams[frame].time == near(std::stod(printed("frame.time_relative")), 1e-6));
    for (const auto& [name, values] : fields.numbers) compare(name, values, printed(name));
    for (const auto& [name, text] : fields.texts) REQUIRE(printed(name) == text);
  }
  return frames.size();
}

}  // namespace dtc::test
