//! The rules of Amazons and Neutron: positions, moves, notation and the exact Amazons score.
