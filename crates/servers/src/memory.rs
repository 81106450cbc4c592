//! How much memory the machine has.

use anyhow::{Context, Result};

/// The machine's memory, or the container's limit where that is lower.
#[cfg(target_os = "linux")]
pub fn machine_memory_megabytes() -> Result<u64> {
    use std::fs;

    let report = fs::read_to_string("/proc/meminfo").context("cannot read /proc/meminfo")?;
    let kilobytes: u64 = report
        .lines()
        .find_map(|line| line.strip_prefix("MemTotal:")?.split_whitespace().next()?.parse().ok())
        .context("/proc/meminfo does not give the size of memory")?;
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]
        .into_iter()
        .filter_map(|path| fs::read_to_string(path).ok()?.trim().parse::<u64>().ok());
    Ok(limits.fold(kilobytes << 10, u64::min) >> 20)
}

#[cfg(not(target_os = "linux"))]
pub fn machine_memory_megabytes() -> Result<u64> {
    let output = std::process::Command::new("/usr/sbin/sysctl").args(["-n", "hw.memsize"]).output()?;
    let bytes: u64 =
        String::from_utf8_lossy(&output.stdout).trim().parse().context("sysctl does not give the size of memory")?;
    Ok(bytes >> 20)
}
