"""Jilk's protocol as a service: is this AI system at human level yet?"""
