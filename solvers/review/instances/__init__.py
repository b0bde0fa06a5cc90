"""The instances of a space.

ground_space  those of one size, grounded once
sampler       random ones
shrinker      simpler ones
identity      when two are the same, however they are written
"""
