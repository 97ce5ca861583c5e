package dev.arrayfuse.internal.perf.report;

/// Where a case's time goes on the device, through one launcher.
public record Split(
    String launcher,
    double uploadMs,
    double kernelsMs,
    double downloadMs,
    double totalMs,
    Verdict checksums) {}
