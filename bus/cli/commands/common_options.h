#pragma once

#include <optional>
#include <string>

#include "bus/cli/commands/option_kinds.h"
#include "bus/cli/report/report.h"
#include "inputbus/bus/config/device_config.h"
#include "inputbus/bus/journal/journal.h"
#include "inputbus/input/producer_options.h"

// The options of the commands that dispatch events.
namespace inputbus::cli {

// How devices and recordings are read.
struct SourceOptions {
  static constexpr Size kUsualScreen{1920, 1080};

  Size screen = kUsualScreen;
  bool isScreenGiven = false;  // Otherwise a journal brings its own.
  std::optional<DeviceKind> treatAs;
  InputOptions input;
  bool isCalibrationGiven = false;  // Otherwise udev may have one.
  DeviceConfig config;
};

// Whether and how a journal is written.
struct RecordOptions {
  std::optional<std::string> path;
  JournalOptions journal;  // What it says of keys holds for a plot too.
};

void addSourceOptions(CLI::App& command, SourceOptions& options);
CLI::Option* addConfigOption(CLI::App& command, DeviceConfig& config);
void addRecordOptions(CLI::App& command, RecordOptions& options);
journal::KeyMask plotMaskOf(const RecordOptions& options);
void addReportOptions(CLI::App& command, ReportOptions& options);
void addScriptOption(CLI::App& command, std::optional<std::string>& path);

}  // namespace inputbus::cli
