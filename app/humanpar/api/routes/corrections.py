from fastapi import APIRouter

router = APIRouter(tags=["contests, disputes and retirements"])
