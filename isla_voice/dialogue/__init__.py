"""Who is asked what. Pure: no clock, device, file or global random."""
