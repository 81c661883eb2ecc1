# shellcheck shell=bash
cpu_flags+=' -mdouble=64'
