from fastapi import APIRouter

router = APIRouter(tags=["copies and erasure"])
