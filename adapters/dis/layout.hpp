#pragma once

#include <dtc/dis/pdu.hpp>

#include "adapters/dis/wire.hpp"

namespace dtc::dis {

/// The fields of each PDU after its header, in order, for a `WireReader` or a `WireWriter`.
template <class Wire>
class Layout {
 public:
  Layout(Wire& wire, std::uint8_t version) : wire_(wire), version_(version) {}

  std::size_t unknown_records() const { return unknown_records_; }

  void operator()(EntityState& state) {
    fields(state.id);
    wire_.numbers(state.force);
    const std::size_t parts = count<std::uint8_t>(state.parts.size());
    fields(state.type, state.alternative_type, state.velocity);
    place(state.location, state.orientation);
    auto reckoning = static_cast<std::uint8_t>(state.reckoning);
    wire_.numbers(state.appearance, reckoning);
    state.reckoning = static_cast<Reckoning>(reckoning);
    wire_.pad(15);
    fields(state.acceleration, state.angular_velocity);
    wire_.numbers(state.character_set);
    marking(state.marking);
    wire_.numbers(state.capabilities);
    parameters(state.parts, parts);
  }

  void operator()(EntityUpdate& update) {
    fields(update.id);
    wire_.pad(1);
    const std::size_t parts = count<std::uint8_t>(update.parts.size());
    fields(update.velocity);
    place(update.location, update.orientation);
    wire_.numbers(update.appearance);
    parameters(update.parts, parts);
  }

  /// The header says which descriptor it has.
  void operator()(Detonation& burst) {
    fields(burst.source, burst.target, burst.exploding, burst.event, burst.velocity);
    wire_.doubles(burst.location.x, burst.location.y, burst.location.z);
    fields(burst.type);
    if (burst.descriptor == Detonation::Descriptor::munition) {
      wire_.numbers(burst.warhead, burst.fuse, burst.quantity, burst.rate);
    } else if (burst.descriptor == Detonation::Descriptor::explosion) {
      wire_.numbers(burst.material);
      wire_.pad(2);
      wire_.floats(burst.tnt);
    } else {
      wire_.pad(8);
    }
    fields(burst.location_on_target);
    wire_.numbers(burst.result);
    const std::size_t parts = count<std::uint8_t>(burst.parts.size());
    wire_.pad(2);
    parameters(burst.parts, parts);
  }

  void operator()(StartResume& start) {
    fields(start.origin, start.receiver, start.real_time, start.simulation_time);
    wire_.numbers(start.request);
  }

  void operator()(StopFreeze& stop) {
    fields(stop.origin, stop.receiver, stop.real_time);
    wire_.numbers(stop.reason, stop.frozen_behaviour);
    wire_.pad(2);
    wire_.numbers(stop.request);
  }

  void operator()(Acknowledge& answer) {
    fields(answer.origin, answer.receiver);
    wire_.numbers(answer.subject, answer.response, answer.request);
  }

  void operator()(Data& data) {
    fields(data.origin, data.receiver);
    wire_.numbers(data.request);
    wire_.pad(4);
    const std::size_t fixed = count<std::uint32_t>(data.fixed.size());
    const std::size_t variable = count<std::uint32_t>(data.variable.size());
    wire_.size(data.fixed, fixed, 8);
    for (FixedDatum& datum : data.fixed) wire_.numbers(datum.id, datum.value);
    wire_.size(data.variable, variable, 8);
    for (VariableDatum& datum : data.variable) {
      wire_.numbers(datum.id);
      padded(datum.value, count<std::uint32_t>(8 * datum.value.size()));
    }
  }

  void operator()(EnvironmentalProcess& process) {
    constexpr std::size_t head_bits = 64;  // A record's length includes them.
    fields(process.id, process.type);
    wire_.numbers(process.model, process.status);
    const std::size_t records = count<std::uint16_t>(process.records.size());
    wire_.numbers(process.sequence);
    wire_.size(process.records, records, 8);
    for (EnvironmentRecord& record : process.records) {
      wire_.numbers(record.type);
      const std::size_t bits = count<std::uint16_t>(head_bits + 8 * record.body.size());
      wire_.numbers(record.index);
      wire_.pad(1);
      if constexpr (Wire::reads) {
        if (bits < head_bits) return wire_.fall_short();
      }
      padded(record.body, bits - head_bits);
    }
  }

  void operator()(PointObject& object) {
    opening(object.head);
    wire_.numbers(object.modified);
    fields(object.head.type);
    place(object.location, object.orientation);
    wire_.numbers(object.specific_appearance, object.general_appearance);
    wire_.pad(2);
    fields(object.head.requester, object.head.receiver);
    wire_.pad(4);
  }

  void operator()(LinearObject& object) {
    opening(object.head);
    const std::size_t segments = count<std::uint8_t>(object.segments.size());
    fields(object.head.requester, object.head.receiver, object.head.type);
    // Libraries differ on whether sizes are 16-bit or floats, whatever the version, so the length decides.
    bool floats = version_ >= 7;
    if constexpr (Wire::reads) floats = wire_.rest().size() >= 64 * segments;
    wire_.size(object.segments, segments, 56);
    for (Segment& segment : object.segments) {
      wire_.numbers(segment.number, segment.modified, segment.general_appearance,
                    segment.specific_appearance);
      place(segment.location, segment.orientation);
      for (double* size : {&segment.length, &segment.width, &segment.height, &segment.depth})
        floats ? wire_.floats(*size) : whole<std::uint16_t>(*size);
      wire_.pad(4);
    }
  }

  void operator()(GriddedData& grid) {
    fields(grid.id);
    auto coordinates = static_cast<std::uint16_t>(grid.coordinates);
    wire_.numbers(grid.field, grid.number, grid.total, coordinates);
    grid.coordinates = static_cast<GriddedData::Coordinates>(coordinates);
    const std::size_t axes = count<std::uint8_t>(grid.axes.size());
    wire_.numbers(grid.updated);
    fields(grid.type);
    wire_.floats(grid.orientation.psi, grid.orientation.theta, grid.orientation.phi);
    fields(grid.sample_time);
    wire_.numbers(grid.total_values);
    const std::size_t components = count<std::uint8_t>(grid.components.size());
    wire_.pad(3);
    wire_.size(grid.axes, axes, 24);
    for (GridAxis& axis : grid.axes) field(axis);
    wire_.size(grid.components, components, 6);
    for (GridValues& component : grid.components) field(component);
  }

 private:
  void fields(auto&... records) { (field(records), ...); }
  void field(Simulator& simulator) { wire_.numbers(simulator.site, simulator.application); }
  void field(EntityId& id) { wire_.numbers(id.simulator.site, id.simulator.application, id.number); }
  void field(EntityType& t) {
    wire_.numbers(t.kind, t.domain, t.country, t.category, t.subcategory, t.specific, t.extra);
  }
  void field(ObjectType& type) { wire_.numbers(type.domain, type.kind, type.category, type.subcategory); }
  void field(Vec3& vector) { wire_.floats(vector.x, vector.y, vector.z); }
  void field(ClockTime& time) { wire_.numbers(time.hour, time.past_hour); }

  void field(GridAxis& axis) {
    std::uint8_t irregular = axis.places.empty() ? 0 : 1;
    wire_.doubles(axis.initial, axis.final);
    wire_.numbers(axis.domain_points, axis.interleaf, irregular, axis.points, axis.first);
    if (irregular == 0) return;
    wire_.doubles(axis.scale, axis.offset);
    wire_.size(axis.places, axis.points, 2);
    if (irregular > 1 || axis.places.size() != axis.points) wire_.misfit();
    for (std::uint16_t& place : axis.places) wire_.numbers(place);
    last_padding(padding_for(2 * axis.places.size(), 8));
  }

  void field(GridValues& data) {
    using Form = GridValues::Form;
    auto form = static_cast<std::uint16_t>(data.form);
    wire_.numbers(data.sample_type, form);
    if (form > static_cast<int>(Form::floats)) return wire_.misfit();
    data.form = static_cast<Form>(form);
    if (data.form == Form::scaled) wire_.floats(data.scale, data.offset);
    const std::size_t width = std::size_t{1} << form;
    wire_.size(data.values, count<std::uint16_t>(data.values.size()), width);
    // KDIS pads after its floats, and others before them.
    bool pads_first = data.form == Form::floats;
    if constexpr (Wire::reads) pads_first = pads_first && WireReader(wire_.rest()).next<std::uint16_t>() == 0;
    if (pads_first) wire_.pad(2);
    for (double& value : data.values) {
      if (data.form == Form::octets) whole<std::uint8_t>(value);
      if (data.form == Form::scaled) whole<std::uint16_t>(value);
      if (data.form == Form::floats) wire_.floats(value);
    }
    if (!pads_first) last_padding(padding_for(2 + width * data.values.size(), width == 1 ? 2 : 4));
  }

  template <class T>
  std::size_t count(std::size_t written) {
    return wire_.template count<T>(written);
  }

  void place(Vec3& location, Euler& orientation) {
    wire_.doubles(location.x, location.y, location.z);
    wire_.floats(orientation.psi, orientation.theta, orientation.phi);
  }

  void opening(ObjectHead& head) {
    fields(head.id, head.referenced);
    wire_.numbers(head.update, head.force);
  }

  template <class T>
  void whole(double& value) {
    if constexpr (Wire::reads) {
      value = wire_.template next<T>();
    } else {
      wire_.numbers(static_cast<T>(wire_.template within<T>(std::round(value))));
    }
  }

  /// Some senders leave it out.
  void last_padding(std::size_t padding) {
    if constexpr (Wire::reads) padding = std::min(padding, wire_.rest().size());
    wire_.pad(padding);
  }

  void padded(std::vector<std::byte>& value, std::size_t bits) {
    wire_.bytes(value, bits / 8 + (bits % 8 == 0 ? 0 : 1));
    last_padding(padding_for(value.size(), 8));
  }

  void marking(std::string& text) {
    constexpr std::size_t size = 11;
    if constexpr (Wire::reads) {
      for (const std::byte letter : wire_.take(size)) text += static_cast<char>(letter);
      text.resize(std::min(text.find('\0'), text.size()));
    } else {
      if (text.size() > size) return wire_.misfit();
      wire_.bytes(std::as_bytes(std::span(text)));
      wire_.pad(size - text.size());
    }
  }

  void parameters(std::vector<ArticulatedPart>& parts, std::size_t records) {
    wire_.size(parts, records, 16);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      std::uint8_t kind = 0;
      wire_.numbers(kind);
      if (kind != 0) {
        ++unknown_records_;
        wire_.pad(15);
        continue;
      }
      ArticulatedPart& part = parts[kept++];
      wire_.numbers(part.change, part.attached_to, part.type);
      wire_.floats(part.value);
      wire_.pad(4);
    }
    parts.resize(kept);
  }

  Wire& wire_;
  std::uint8_t version_;
  std::size_t unknown_records_ = 0;
};

}  // namespace dtc::dis
